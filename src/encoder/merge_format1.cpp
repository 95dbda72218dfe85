#include "encoder/format1_members.h"
#include "encoder/merge_parts.h"
#include "reader/blobs.h"
#include "reader/format1_paths.h"
#include "unpack/range_sweep.h"

namespace pngr::encoder {
namespace {

using format1::Manifest;

struct Part {
  u32 first_manifest = 0;
  std::vector<reader::PlannedTile> tiles;  // by manifest, then by core
  std::optional<format1::MembershipIndex> membership;
  std::vector<format1::MemberSlot> slots;  // for each tile
  PathId first_path = 0;
};

// Calls `take(number, stored bytes)` for each blob in order, once its checksum is found right.
void read_blobs(reader::Session& session, std::span<const format::Locator> blobs, unsigned threads,
                const std::function<void(size_t, Bytes)>& take) {
  std::vector<ByteRange> ranges(blobs.size());
  std::ranges::transform(blobs, ranges.begin(), &format::Locator::range);
  const auto check = [&](size_t number, Bytes stored, unsigned) {
    at_place([&] { return text("the {} bytes at offset {} are damaged", stored.size(), ranges[number].offset); },
             [&] { format::verify_check(stored, blobs[number].check); });
    return stored;
  };
  unpack::sweep_ranges(session, ranges, threads, check, take);
}

class Merger {
 public:
  Merger(const MergeOptions& options, Progress& progress) : options_(options), progress_(progress) {}

  MergeSummary run(io::OutputFile& out) {
    progress_.phase("reading_indexes", options_.parts.size(), "parts");
    for (size_t part = 0; part < options_.parts.size(); ++part) {
      with_part(options_, part, [&](reader::Session& session) { read_index(session); });
      progress_.advance(1);
    }
    refuse_shared_references();
    const std::optional<format::GeneSet> genes = merged_genes(options_, extras_, references(), progress_);
    const std::optional<format::Metadata> metadata = merged_metadata(options_, extras_, genes);
    const std::vector<format::SummaryTrack> tracks = summary_tracks();
    const bool named = parts_.front().membership && metadata;
    Format1Writer writer(
        out, manifests_,
        std::ranges::count(std::array{genes.has_value(), metadata.has_value(), !tracks.empty(), named}, true));

    progress_.phase("copying_tiles", tile_count_, "tiles");
    for (size_t part = 0; part < parts_.size(); ++part) copy_tiles(part, writer);
    writer.end_tiles();

    progress_.phase("writer_finalization", 0, "");
    if (genes) writer.add_extension(format::kGeneNamesType, format::write_gene_names(*genes, writer));
    if (!tracks.empty()) writer.add_extension(format::kSummaryType, format::write_summaries(tracks, writer));
    if (metadata) writer.add_extension(format::kMetadataType, encode_metadata(*metadata));
    if (metadata && named) copy_membership(metadata->source_sha256, writer);
    const Summary summary = writer.finish();
    return {1, summary.tiles, summary.archive_bytes};
  }

 private:
  void read_index(reader::Session& session) {
    reader::Format1Reader archive(session);
    const format1::Root& root = archive.root();
    extras_.push_back(read_extras(session, root.manifests.size()));
    for (const format1::Extension& own : root.extensions) note_if_unknown(extras_.back().name, own.type, progress_);
    Part& part = parts_.emplace_back(Part{static_cast<u32>(manifests_.size())});
    for (u32 number = 0; number < root.manifests.size(); ++number) {
      const Manifest& manifest = root.manifests[number];
      manifests_.emplace_back(manifest).entry_count = 0;
      owners_.push_back(parts_.size() - 1);
      if (manifest.entry_count == 0) continue;
      std::ranges::copy_if(archive.plan({manifest.sample, manifest.contig, manifest.bases}),
                           std::back_inserter(part.tiles),
                           [&](const reader::PlannedTile& tile) { return tile.manifest == number; });
    }
    tile_count_ += part.tiles.size();
    if (reader::Format1Paths::present(root)) read_membership(archive, part);
    if (part.membership.has_value() == parts_.front().membership.has_value()) return;
    fail(ErrorKind::usage, "only one of {} and {} has path names; encode all parts with --path-membership, or none",
         extras_.front().name, extras_.back().name);
  }

  // Each part has the whole catalog of its source, so parts of one source share it.
  void read_membership(reader::Format1Reader& archive, Part& part) {
    reader::Format1Paths names(archive);
    part.membership = names.index();
    part.slots = names.slots(part.tiles);
    for (const Part& earlier : std::span(parts_).first(parts_.size() - 1)) {
      if (!earlier.membership || earlier.membership->source_sha256 != names.index().source_sha256) continue;
      part.first_path = earlier.first_path;
      return;
    }
    part.first_path = static_cast<PathId>(catalog_.size());
    for (format1::CatalogPath& path : names.all()) {
      claims_.push_back({"path " + path.info.name(), {path.info.start, path.info.start}, parts_.size() - 1, false});
      catalog_.push_back(std::move(path.info));
    }
  }

  // A query never leaves its contig, so node ids need differ only among the parts of one contig.
  void refuse_shared_references() {
    std::map<std::string, size_t> first_owners;
    for (size_t number = 0; number < manifests_.size(); ++number) {
      const std::string name = manifests_[number].sample + '#' + manifests_[number].contig;
      claims_.push_back({name, manifests_[number].bases, owners_[number]});
      const size_t first = first_owners.try_emplace(name, owners_[number]).first->second;
      if (first == owners_[number] || extras_[first].has_source_of(extras_[owners_[number]])) continue;
      fail(ErrorKind::usage, "{} and {} overlap: both hold {}, and they were made from different graphs",
           extras_[first].name, extras_[owners_[number]].name, name);
    }
    refuse_overlaps(std::move(claims_), extras_);
    const auto has_first_source = [&](const PartExtras& part) { return part.has_source_of(extras_.front()); };
    if (std::ranges::all_of(std::span(extras_).subspan(1), has_first_source)) return;
    progress_.note(
        "the parts come from different graphs and keep their node ids, so an id names one node only within a contig.");
  }

  [[nodiscard]] std::vector<PathInfo> references() const {
    std::vector<PathInfo> found;
    found.reserve(manifests_.size());
    for (const Manifest& manifest : manifests_) {
      found.push_back(
          {manifest.sample, 0, manifest.contig, manifest.bases.start, manifest.bases.length(), PathSense::reference});
    }
    return found;
  }

  // Format 1's counters can be checked against its tiles, so they are kept only if no bin has to be cut or made up.
  [[nodiscard]] std::vector<format::SummaryTrack> summary_tracks() const {
    std::vector<std::pair<Interval, const PartTrack*>> wanted;
    for (size_t number = 0; number < manifests_.size(); ++number) {
      const size_t part = owners_[number];
      wanted.emplace_back(manifests_[number].bases, &extras_[part].tracks[number - parts_[part].first_manifest]);
    }
    std::vector<format::SummaryTrack> tracks = merged_tracks(wanted);
    if (tracks.empty()) return tracks;
    const auto nests = [&](const auto& own) {
      return own.second->span != 0 && tracks[0].span() % own.second->span == 0;
    };
    if (std::ranges::all_of(wanted, nests) && format::summaries_fit(tracks)) return tracks;
    progress_.note(
        "the parts' summaries cannot be joined, so the archive has none; use one --window-size for all parts.");
    return {};
  }

  void copy_tiles(size_t number, Format1Writer& writer) const {
    const Part& part = parts_[number];
    std::vector<format::Locator> payloads;
    payloads.reserve(part.tiles.size());
    for (const reader::PlannedTile& tile : part.tiles) payloads.push_back(tile.entry.payload);
    with_part(options_, number, [&](reader::Session& session) {
      read_blobs(session, payloads, options_.threads, [&](size_t tile, Bytes stored) {
        writer.add_tile(part.first_manifest + part.tiles[tile].manifest, part.tiles[tile].entry, stored);
        progress_.advance(1);
      });
    });
  }

  // A page is copied unless its paths have new ids.
  static format1::MemberSlot copy_members(const Part& part, size_t tile, Bytes stored, u64 most_bytes,
                                          format1::MembershipTotals& totals, Format1Writer& writer) {
    format1::MemberSlot slot = part.slots[tile];
    if (part.first_path == 0) {
      slot.page.range.offset = writer.append(stored);
      return slot;
    }
    Buffer scratch;
    format1::MemberPage page =
        format1::decode_member_page(reader::open_blob_within(stored, slot.page, most_bytes, scratch),
                                    part.membership ? part.membership->path_count : 0);
    for (format1::Group& group : page.groups) {
      for (format1::Member& member : group.members) member.path += part.first_path;
    }
    ByteWriter content;
    totals += encode_member_page(part.tiles[tile].entry, page.groups, content);
    return {slot.group_count, writer.put(content.bytes(), slot.page.codec)};
  }

  void copy_membership(const Digest& source_sha256, Format1Writer& writer) const {
    format1::MembershipIndex index = begin_membership(catalog_, source_sha256, writer);
    std::vector<format1::MemberSlot> slots;
    for (size_t number = 0; number < parts_.size(); ++number) {
      const Part& part = parts_[number];
      if (part.membership && part.first_path == 0) index.totals += part.membership->totals;
      std::vector<format::Locator> pages(part.slots.size());
      std::ranges::transform(part.slots, pages.begin(), &format1::MemberSlot::page);
      with_part(options_, number, [&](reader::Session& session) {
        read_blobs(session, pages, options_.threads, [&](size_t tile, Bytes stored) {
          slots.push_back(copy_members(part, tile, stored, session.limits().page_bytes, index.totals, writer));
        });
      });
    }
    end_membership(index, slots, writer);
  }

  const MergeOptions& options_;
  Progress& progress_;
  std::vector<Part> parts_;
  std::vector<PartExtras> extras_;
  std::vector<Manifest> manifests_;
  std::vector<size_t> owners_;  // the part of each manifest
  std::vector<PathInfo> catalog_;
  std::vector<Claim> claims_;
  u64 tile_count_ = 0;
};

}  // namespace

MergeSummary merge_format1(const MergeOptions& options, io::OutputFile& out, Progress& progress) {
  return Merger(options, progress).run(out);
}

}  // namespace pngr::encoder
