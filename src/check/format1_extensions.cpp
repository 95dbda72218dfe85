#include "check/format1_extensions.h"

#include "check/coverage.h"
#include "format/genes.h"
#include "format/locator.h"
#include "format1/path_catalog.h"
#include "reader/blobs.h"
#include "reader/gene_search.h"

namespace pngr::check {
namespace {

using format1::Manifest;

constexpr std::array<std::string_view, 2> kKnownWriters = {format::kImplementation, "pangenome-range-rust-v1"};
constexpr std::array<std::string_view, 4> kKnownMagics = {format::kMetadataMagic, format::kSummaryMagic,
                                                          format1::kMembershipMagic, "PNGLOC01"};

// `decode(content)` of a blob, past the caches.
template <class Decode>
auto read_blob(Format1Survey& survey, const format::Locator& blob, std::string_view what, const Decode& decode) {
  survey.cover_extension(blob);
  reader::Session& session = survey.archive.session();
  return at_place([&] { return text("{} at offset {}", what, blob.range.offset); },
                  [&] {
                    Buffer scratch;
                    const Bytes stored = session.bytes(reader::page_want(blob));
                    return decode(reader::open_blob_within(stored, blob, session.limits().page_bytes, scratch));
                  });
}

// One request for all the pages of `items`, where they lie together.
template <class Items, class Page>
void prefetch(Format1Survey& survey, const Items& items, const Page& page) {
  std::vector<reader::Want> wants;
  wants.reserve(items.size());
  for (const auto& item : items) wants.push_back(reader::page_want(item.*page));
  survey.archive.session().prefetch(wants);
}

void check_genes(Format1Survey& survey, const format::Locator& descriptor) {
  reader::GeneSearch genes(survey.archive.session());
  const auto names = genes.names();
  survey.cover_extension(descriptor);
  for (const format::GeneFence& fence : names->fences) survey.cover_extension(fence.leaf);
  std::ignore = genes.read_all();
  if (survey.metadata && names->record_count != 0 && survey.metadata->annotation_sha256 != names->sha256) {
    corrupt("its genes and its metadata do not come from the same annotation file");
  }
}

// Needs the whole directory of the tiles, to pair the two.
void read_member_slots(Format1Survey& survey, const format1::MembershipIndex& index) {
  const format1::Root& root = survey.archive.root();
  std::vector<format1::MemberSlot> slots;
  for_each_page(survey.archive.session(), index.directory, [&](u64 number, Bytes bytes) {
    const format1::MemberDirectoryPage page = format1::decode_member_directory_page(bytes, root.data);
    const u64 offset = index.directory.offset + (number * format1::kPageBytes);
    const auto mirror = [&](const SurveyedTile& tile) {
      return index.page_range(root, tile.manifest, tile.page).offset;
    };
    const size_t listed = std::ranges::equal_range(survey.tiles, offset, {}, mirror).size();
    format::expect_field(page.slots.size(), listed, "the tile count of a directory page of path names");
    slots.insert(slots.end(), page.slots.begin(), page.slots.end());
  });
  survey.cover_extension({index.directory, index.directory.length});
  for (const format1::MemberSlot& slot : slots) survey.cover_extension(slot.page);
  survey.member_slots = std::move(slots);
}

void check_membership(Format1Survey& survey, const format::Locator& descriptor) {
  const format1::Root& root = survey.archive.root();
  auto index = read_blob(survey, descriptor, "the index of path names",
                         [&](Bytes bytes) { return decode_membership_index(bytes, root); });
  format1::expect_same_source(index, survey.metadata.get());
  prefetch(survey, index.catalog, &format1::CatalogPageRef::page);
  for (const format1::CatalogPageRef& ref : index.catalog) {
    read_blob(survey, ref.page, "the page of path names",
              [&](Bytes bytes) { return format1::decode_catalog_page(bytes, ref.ids); });
  }
  if (survey.tiles.size() != root.header.entry_count) return;
  read_member_slots(survey, index);
  survey.membership = std::move(index);
}

// No checksum covers a type, so a known descriptor under an unknown one means that the type is damaged.
void check_unknown(Format1Survey& survey, const format::Locator& descriptor) {
  survey.has_unknown_extension = true;
  read_blob(survey, descriptor, "the extension", [](Bytes bytes) {
    for (const std::string_view magic : kKnownMagics) {
      if (as_text(bytes).starts_with(magic)) corrupt("it begins with {}, but is listed under another type", magic);
    }
  });
}

void check_series(Format1Survey& survey, const format::SummarySeries& series, std::span<const SurveyedTile> tiles) {
  const Manifest& manifest = survey.archive.root().manifests[series.track];
  const format::SummaryPage page = read_blob(survey, series.page, "the summary page",
                                             [&](Bytes bytes) { return format::decode_summary_page(bytes, series); });
  if (!survey.damage.empty()) return;
  std::vector<format::Counters> sums(page.bins.size());
  for (size_t number = 0; number < tiles.size(); ++number) {
    const format1::Entry& entry = tiles[number].entry;
    if (number != 0 && entry == tiles[number - 1].entry) continue;
    const Interval bins = series.bins_over(entry.core);
    if (bins.empty()) corrupt("its summary lacks {}", manifest.label(entry.core));
    const format::Counters own = summary_counters(entry, tiles[number].counts);
    std::ranges::transform(sums[bins.start], own, sums[bins.start].begin(), std::plus());
  }
  if (sums != page.bins) corrupt("the summary of {} disagrees with its tiles", manifest.label(manifest.bases));
}

std::span<const SurveyedTile> tiles_of(const Format1Survey& survey, u32 manifest) {
  const auto found = std::ranges::equal_range(survey.tiles, manifest, {}, &SurveyedTile::manifest);
  return {found.begin(), found.end()};
}

// The rules of the format leave these fields free, and no checksum covers them.
void check_manifest(const Manifest& manifest, std::span<const SurveyedTile> tiles, const format::Metadata& metadata) {
  format::expect_field(manifest.window_size, metadata.window_size, "its window size");
  format::expect_field(static_cast<u8>(manifest.codec), static_cast<u8>(metadata.codec), "its codec");
  const u64 window = manifest.window_size;
  format::expect_field(manifest.grid_start, manifest.bases.start / window * window, "its grid start");
  if (manifest.bucket_span % window != 0 || !std::has_single_bit(manifest.bucket_span / window)) {
    corrupt("its bucket span of {} does not suit its window size", manifest.bucket_span);
  }
  u64 reached = manifest.bases.start;
  for (const SurveyedTile& tile : tiles) {
    format::expect_field(tile.entry.core.start, reached, "the start of a tile");
    reached = tile.entry.core.end;
  }
  format::expect_field(reached, manifest.bases.end, "the end of its last tile");
}

void check_coverage(Format1Survey& survey, bool gapless) {
  const ByteRange data = survey.archive.root().data;
  sort_unique(survey.covered);
  if (survey.archive.session().file_size() != reader::kUnknownSize) survey.covered.push_back({data.end(), 0});
  expect_covered(survey.covered, data.offset, gapless);
}

}  // namespace

void check_extensions(Format1Survey& survey) {
  if (const format::Locator* descriptor = survey.archive.root().extension(format::kMetadataType)) {
    survey.cover_extension(*descriptor);
    survey.attempt([&] { survey.metadata = survey.archive.metadata(); });
  }
  for (const format1::Extension& extension : survey.archive.root().extensions) {
    survey.attempt([&] {
      if (extension.type == format::kGeneNamesType) {
        check_genes(survey, extension.descriptor);
      } else if (extension.type == format1::kMembershipType) {
        check_membership(survey, extension.descriptor);
      } else if (extension.type != format::kMetadataType && extension.type != format::kSummaryType) {
        check_unknown(survey, extension.descriptor);
      }
    });
    survey.archive.session().release();
  }
}

void check_summaries(Format1Survey& survey) {
  const format1::Root& root = survey.archive.root();
  const format::Locator* const descriptor = root.extension(format::kSummaryType);
  if (descriptor == nullptr) return;
  survey.attempt([&] {
    const format::SummaryIndex index = read_blob(survey, *descriptor, "the index of summaries", [&](Bytes bytes) {
      return format::decode_summary_index(bytes, root.data);
    });
    const auto tracks = static_cast<size_t>(std::ranges::count(index.series, 0U, &format::SummarySeries::level));
    if (tracks != root.manifests.size() || index.series.back().track != tracks - 1) {
      corrupt("its summaries are not those of its {} manifests", root.manifests.size());
    }
    prefetch(survey, index.series, &format::SummarySeries::page);
    for (const format::SummarySeries& series : index.series) {
      survey.attempt([&] { check_series(survey, series, tiles_of(survey, series.track)); });
    }
  });
}

void check_layout(Format1Survey& survey) {
  if (!survey.damage.empty()) return;
  const bool is_known =
      survey.metadata && std::ranges::find(kKnownWriters, survey.metadata->implementation) != kKnownWriters.end();
  survey.attempt([&] { check_coverage(survey, is_known && !survey.has_unknown_extension); });
  const std::vector<Manifest>& manifests = survey.archive.root().manifests;
  for (u32 number = 0; is_known && number < manifests.size(); ++number) {
    const Manifest& manifest = manifests[number];
    survey.attempt([&] {
      at_place([&] { return text("the manifest of {}", manifest.label(manifest.bases)); },
               [&] { check_manifest(manifest, tiles_of(survey, number), *survey.metadata); });
    });
  }
}

}  // namespace pngr::check
