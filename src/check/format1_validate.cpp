#include "check/format1_validate.h"

#include <numeric>

#include "check/format1_extensions.h"
#include "format/locator.h"
#include "format1/traversal_digest.h"
#include "io/parallel.h"
#include "reader/blobs.h"
#include "reader/coalesce.h"

namespace pngr::check {
namespace {

using format1::Manifest;

constexpr u64 kBatchBytes = u64{1} << 20;  // stored bytes that are read at once
constexpr u64 kMemoryForAByte = 8;         // of a decoded payload, while it is being checked

void read_directory(Format1Survey& survey) {
  const format1::Root& root = survey.archive.root();
  const u64 first_page = root.header.tables().end();
  std::vector<u64> listed(root.manifests.size());
  u32 number = 0;
  for_each_page(survey.archive.session(), {first_page, root.data.offset - first_page}, [&](u64 index, Bytes bytes) {
    const u64 offset = first_page + (index * format1::kPageBytes);
    if (number + 1 < root.manifests.size() && root.manifests[number + 1].first_page == offset) ++number;
    const u64 page = (offset - root.manifests[number].first_page) / format1::kPageBytes;
    survey.attempt([&] {
      const format1::DirectoryPage found = decode_directory_page(bytes, root.manifests[number], page, root.data);
      for (u32 slot = 0; slot < found.entries.size(); ++slot) {
        survey.tiles.push_back({{number, page, slot, found.entries[slot]}});
        survey.covered.push_back(found.entries[slot].payload.range);
      }
      listed[number] += found.entries.size();
    });
  });
  for (size_t index = 0; index < listed.size() && survey.damage.empty(); ++index) {
    const Manifest& manifest = root.manifests[index];
    if (listed[index] == manifest.entry_count) continue;
    survey.damage.push_back(text("the directory of {} lists {} tiles, but the root says {}",
                                 manifest.label(manifest.bases), listed[index], manifest.entry_count));
  }
}

// What some tiles add up to.
struct Tally {
  u64 payloads = 0;
  u64 stored_bytes = 0;
  u64 decoded_bytes = 0;
  u64 members = 0;
  format1::MembershipTotals totals;
  std::vector<std::string> damage;

  void add(const Tally& other) {
    payloads += other.payloads;
    stored_bytes += other.stored_bytes;
    decoded_bytes += other.decoded_bytes;
    members += other.members;
    totals += other.totals;
    damage.insert(damage.end(), other.damage.begin(), other.damage.end());
  }
};

// One thread's working memory.
class TileChecker {
 public:
  TileChecker(Format1Survey& survey, bool full) : survey_(&survey), full_(full) {}

  // `batch` has numbers of tiles, with those that share a payload together.
  Tally check(std::span<const size_t> batch) {
    reader::Session session(survey_->archive.session().store());
    if (batch.size() > 1) read_together(session, batch);
    Tally tally;
    const format::Locator* previous = nullptr;
    std::string fault;  // of the previous payload
    for (const size_t number : batch) {
      SurveyedTile& tile = survey_->tiles[number];
      const format::Locator& locator = tile.entry.payload;
      if (previous == nullptr || *previous != locator) {
        fault = damage_in([&] { check_payload(session, locator); });
        tally.add({1, locator.range.length, locator.decoded_length});
        previous = &locator;
      }
      const std::string damage = !fault.empty() ? fault : damage_in([&] { check_entry(session, number, tally); });
      if (!damage.empty()) tally.damage.push_back(text("{}: {}", survey_->archive.label(tile), damage));
      tile.counts = payload_.counts;
    }
    return tally;
  }

 private:
  void read_together(reader::Session& session, std::span<const size_t> batch) const {
    std::vector<reader::Want> wants;
    for (const size_t number : batch) {
      wants.push_back({survey_->tiles[number].entry.payload.range, reader::Layer::payload});
      if (survey_->membership) wants.push_back(reader::page_want(survey_->member_slots[number].page));
    }
    // A range that cannot be read is reported with its own tile.
    for (const reader::Want& want : reader::coalesce(std::move(wants), std::nullopt)) {
      std::ignore = damage_in([&] { std::ignore = session.bytes(want); });
    }
  }

  void check_payload(reader::Session& session, const format::Locator& locator) {
    const Bytes stored = session.bytes({locator.range, reader::Layer::payload});
    const Bytes content = reader::open_blob_within(stored, locator, session.limits().tile_bytes, scratch_);
    if (!full_) {
      format1::check_payload(content, payload_);
      return;
    }
    decode_payload(content, payload_);
    if (!survey_->membership) {
      check_walks(payload_, kernel_);
      return;
    }
    const format1::GroupedPieces grouped = group_pieces(payload_, kernel_);
    digests_ = traversal_digests(payload_, grouped, locator.check);
    weights_ = grouped.weights();
  }

  void check_entry(reader::Session& session, size_t number, Tally& tally) {
    const SurveyedTile& tile = survey_->tiles[number];
    expect_tile_of(payload_.head, survey_->archive.root().manifests[tile.manifest], tile.entry);
    if (!survey_->membership) return;
    const format1::MemberSlot& slot = survey_->member_slots[number];
    const format1::MemberPage page =
        at_place([] { return "its page of members"; },
                 [&] {
                   const Bytes content =
                       format::open_blob(session.bytes(reader::page_want(slot.page)), slot.page, page_scratch_);
                   return format1::decode_member_page(content, survey_->membership->path_count);
                 });
    expect_page_of(page, tile.entry, slot.group_count);
    if (full_) std::ignore = match_groups(page, digests_, weights_);
    tally.totals += page.totals;
    for (const format1::Group& group : page.groups) tally.members += group.members.size();
  }

  Format1Survey* survey_;
  bool full_;
  Buffer scratch_;
  Buffer page_scratch_;
  format1::Payload payload_;
  WalkKernel kernel_;
  std::vector<Check> digests_;
  std::vector<u32> weights_;
};

// Cuts `order`, which is sorted by payload, into stretches that are read at once.
std::vector<std::span<const size_t>> batches_of(const Format1Survey& survey, std::span<const size_t> order) {
  std::vector<std::span<const size_t>> batches;
  size_t first = 0;
  u64 bytes = 0;
  for (size_t place = 0; place < order.size(); ++place) {
    const ByteRange range = survey.tiles[order[place]].entry.payload.range;
    if (place != 0 && range == survey.tiles[order[place - 1]].entry.payload.range) continue;
    if (place != 0 && bytes + range.length > kBatchBytes) {
      batches.push_back(order.subspan(first, place - first));
      first = place;
      bytes = 0;
    }
    bytes += range.length;
  }
  if (first < order.size()) batches.push_back(order.subspan(first));
  return batches;
}

unsigned affordable_threads(const Format1Survey& survey, const ValidateOptions& options) {
  u64 largest = 1;
  for (const SurveyedTile& tile : survey.tiles) largest = std::max(largest, tile.entry.payload.decoded_length);
  return static_cast<unsigned>(
      std::clamp<u64>(options.max_queued_bytes / kMemoryForAByte / largest, 1, options.threads));
}

Tally check_tiles(Format1Survey& survey, bool full, unsigned threads, Progress& progress) {
  std::vector<size_t> order(survey.tiles.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t number) { return survey.tiles[number].entry.payload.range; });
  const std::vector<std::span<const size_t>> batches = batches_of(survey, order);
  std::vector<TileChecker> checkers;
  checkers.reserve(threads);
  for (unsigned worker = 0; worker < threads; ++worker) checkers.emplace_back(survey, full);

  Tally total;
  io::pipeline(
      batches.size(), threads, size_t{16} * threads,
      [&](size_t batch, unsigned worker) { return checkers[worker].check(batches[batch]); },
      [&](size_t batch, const Tally& tally) {
        total.add(tally);
        progress.advance(batches[batch].size());
      });
  survey.damage.insert(survey.damage.end(), total.damage.begin(), total.damage.end());
  if (survey.damage.empty() && survey.membership && survey.membership->totals != total.totals) {
    survey.damage.emplace_back("the index of path names has other totals than the tiles' pages of members");
  }
  return total;
}

}  // namespace

Validation validate_format1(reader::Session& session, const ValidateOptions& options, Progress& progress) {
  Format1Survey survey(session);
  const format1::Root& root = survey.archive.root();
  progress.phase("archive_validation", root.header.entry_count, "tiles");
  read_directory(survey);
  check_extensions(survey);
  const unsigned threads = affordable_threads(survey, options);
  const Tally tally = check_tiles(survey, options.full, threads, progress);
  check_summaries(survey);
  check_layout(survey);

  const u64 pages = (root.data.offset - root.header.tables().end()) / format1::kPageBytes;
  return {1,
          {{"reference_manifests", root.manifests.size()},
           {"directory_pages", pages},
           {"directory_entries", survey.tiles.size()},
           {"physical_payloads", tally.payloads},
           {"compressed_payload_bytes", tally.stored_bytes},
           {"uncompressed_payload_bytes", tally.decoded_bytes},
           {"effective_workers", threads},
           {"extension_entries", root.extensions.size()},
           {"extension_encoded_bytes", survey.extension_stored_bytes},
           {"extension_decoded_bytes", survey.extension_decoded_bytes},
           {"path_membership_catalog_records", survey.membership ? survey.membership->path_count : 0},
           {"path_membership_directory_pages", survey.membership ? pages : 0},
           {"path_membership_tile_pages", survey.member_slots.size()},
           {"path_membership_groups", tally.totals.groups},
           {"path_membership_memberships", tally.members}},
          std::move(survey.damage)};
}

}  // namespace pngr::check
