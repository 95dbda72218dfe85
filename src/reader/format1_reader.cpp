#include "reader/format1_reader.h"

#include <tuple>

#include "reader/blobs.h"

namespace pngr::reader {
namespace {

using format1::Manifest;

// Runs `work`, and tells the user what to do if it finds damage.
template <class Work>
decltype(auto) with_remedy(const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::corrupt) throw;
    corrupt("{}. Fetch the archive again; `pngr validate` lists all its damage.", error.what());
  }
}

std::shared_ptr<const format1::Root> load_root(Session& session) {
  const format1::Header header = at_place([] { return "the header"; },
                                          [&] {
                                            const Bytes head = session.head();
                                            return format1::decode_header(head, session.file_size());
                                          });
  return session.load<format1::Root>({header.tables(), Layer::bootstrap}, [&](Bytes tables) {
    return format1::decode_root(header, tables, session.file_size());
  });
}

void check_query(const format1::Query& query) {
  if (query.bases.empty()) {
    fail(ErrorKind::usage, "the region {}-{} is empty; coordinates are 0-based and half-open", query.bases.start,
         query.bases.end);
  }
  if (query.context > format1::kMaxContext) {
    fail(ErrorKind::usage, "format 1 keeps {} bases of context, so {} cannot be given; format 2 has no such limit",
         format1::kMaxContext, query.context);
  }
}

[[noreturn]] void nothing_there(const format1::Root& root, const format1::Query& query) {
  constexpr size_t kMostShown = 8;
  std::string held;
  size_t count = 0;
  for (const Manifest& manifest : root.manifests) {
    if (manifest.sample != query.sample || manifest.contig != query.contig || ++count > kMostShown) continue;
    held += text("{}{}-{}", held.empty() ? "" : ", ", manifest.bases.start, manifest.bases.end);
  }
  if (count == 0) {
    fail(ErrorKind::not_found, "the archive has no reference {}#{}; `pngr inspect` lists those that it has",
         query.sample, query.contig);
  }
  fail(ErrorKind::not_found, "the archive has no tile in {}#{}:{}-{}; it holds {}{} (0-based, half-open)", query.sample,
       query.contig, query.bases.start, query.bases.end, held, count > kMostShown ? " and more" : "");
}

// The directory pages that a query needs, as entries still to be found.
std::vector<PlannedTile> pages_of(const Format1Reader& reader, const format1::Query& query) {
  const u64 most = reader.session().limits().page_bytes / format1::kPageBytes;
  std::vector<PlannedTile> pages;
  for (const u32 number : reader.find_manifests(query)) {
    const Manifest& manifest = reader.root().manifests[number];
    const Interval shared = manifest.bases.clipped(query.bases);
    for (u64 page = manifest.page_of(shared.start); page <= manifest.page_of(shared.end - 1); ++page) {
      if (pages.size() == most) fail(ErrorKind::limit, "the region has over {} directory pages; ask for less", most);
      pages.push_back({number, page});
    }
  }
  return pages;
}

// No checksum covers a core, and a damaged one can drop out of a plan unseen. The hole that it leaves shows.
// `tiles` are by manifest, and then by core.
void expect_no_hole(const Format1Reader& reader, const format1::Query& query, std::span<const PlannedTile> tiles) {
  for (const u32 number : reader.find_manifests(query)) {
    const Manifest& manifest = reader.root().manifests[number];
    Interval left = manifest.bases.clipped(query.bases);
    for (const PlannedTile& tile : std::ranges::equal_range(tiles, number, {}, &PlannedTile::manifest)) {
      if (tile.entry.core.start <= left.start) left.start = std::max(left.start, tile.entry.core.end);
    }
    if (!left.empty())
      corrupt("its directory has no tile for base {} of {}", left.start, manifest.label(manifest.bases));
  }
}

Want payload_want(const PlannedTile& tile) { return {tile.entry.payload.range, Layer::payload}; }

}  // namespace

Format1Reader::Format1Reader(Session& session)
    : session_(&session), root_(with_remedy([&] { return load_root(session); })) {}

std::shared_ptr<const format::Metadata> Format1Reader::metadata() {
  const format::Locator* const descriptor = root_->extension(format::kMetadataType);
  if (descriptor == nullptr) return nullptr;
  return load_page<format::Metadata>(*session_, *descriptor, "the metadata", format::decode_metadata);
}

std::vector<u32> Format1Reader::find_manifests(const format1::Query& query) const {
  check_query(query);
  std::vector<u32> found;
  for (const u32 number : root_->named(query.sample, query.contig)) {
    if (root_->manifests[number].bases.overlaps(query.bases)) found.push_back(number);
  }
  sort_unique(found);
  if (found.empty()) nothing_there(*root_, query);
  return found;
}

std::vector<PlannedTile> Format1Reader::plan(const format1::Query& query) {
  const std::vector<PlannedTile> pages = pages_of(*this, query);
  std::vector<Want> wants;
  wants.reserve(pages.size());
  for (const PlannedTile& place : pages) {
    wants.push_back({root_->manifests[place.manifest].page_range(place.page), Layer::directory});
  }
  session_->prefetch(wants);

  std::vector<PlannedTile> tiles;
  for (size_t index = 0; index < pages.size(); ++index) {
    const PlannedTile& place = pages[index];
    const auto page = session_->load<format1::DirectoryPage>(wants[index], [&](Bytes bytes) {
      return with_remedy(
          [&] { return decode_directory_page(bytes, root_->manifests[place.manifest], place.page, root_->data); });
    });
    for (u32 slot = 0; slot < page->entries.size(); ++slot) {
      const format1::Entry& entry = page->entries[slot];
      if (entry.core.overlaps(query.bases)) tiles.push_back({place.manifest, place.page, slot, entry});
    }
  }
  with_remedy([&] { expect_no_hole(*this, query, tiles); });
  std::ranges::stable_sort(tiles, {},
                           [](const PlannedTile& tile) { return std::tie(tile.entry.core, tile.entry.payload.range); });
  tiles.erase(std::ranges::unique(tiles, {}, &PlannedTile::entry).begin(), tiles.end());
  return tiles;
}

void Format1Reader::prefetch(std::span<const PlannedTile> tiles) {
  std::vector<Want> wants(tiles.size());
  std::ranges::transform(tiles, wants.begin(), payload_want);
  session_->prefetch(wants);
}

std::shared_ptr<const format1::RegionTile> Format1Reader::tile(const PlannedTile& planned) {
  const Manifest& manifest = root_->manifests[planned.manifest];
  const format::Locator& locator = planned.entry.payload;
  const auto decode = [&](Bytes stored) {
    thread_local Buffer scratch;
    format1::RegionTile tile =
        format1::decode_region_tile(open_blob_within(stored, locator, session_->limits().tile_bytes, scratch));
    tile.stored = locator;
    return tile;
  };
  const auto load = [&] {
    auto tile = session_->load<format1::RegionTile>(payload_want(planned), decode);
    if (tile->stored != locator) corrupt("two directory entries disagree about it");
    format1::expect_tile_of(tile->head, manifest, planned.entry);
    return tile;
  };
  return with_remedy([&] { return at_place([&] { return label(planned); }, load); });
}

format1::TileList Format1Reader::tiles(std::span<const PlannedTile> planned) {
  prefetch(planned);
  format1::TileList loaded(planned.size());
  std::ranges::transform(planned, loaded.begin(), [&](const PlannedTile& one) { return tile(one); });
  return loaded;
}

Format1Region Format1Reader::query(const format1::Query& query) {
  // Not in the braces: if an initializer throws, GCC 12 and 14 destroy parts of an earlier nested aggregate twice.
  Format1Region region{query};
  region.plan = plan(query);
  region.tiles = tiles(region.plan);
  region.graph = format1::merge_tiles(region.tiles, query);
  return region;
}

}  // namespace pngr::reader
