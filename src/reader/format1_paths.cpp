#include "reader/format1_paths.h"

#include "format1/traversal_digest.h"
#include "reader/blobs.h"

namespace pngr::reader {

using format1::CatalogPageRef;
using format1::CatalogPath;

Format1Paths::Format1Paths(Format1Reader& reader) : reader_(&reader) {
  const format1::Root& root = reader.root();
  if (!present(root)) {
    fail(ErrorKind::unsupported, "it has no path names; encode it with --path-membership, or in format 2");
  }
  const format::Locator& descriptor = *root.extension(format1::kMembershipType);
  std::vector<Want> wants{page_want(descriptor)};
  if (const format::Locator* metadata = root.extension(format::kMetadataType)) wants.push_back(page_want(*metadata));
  reader.session().prefetch(wants);
  index_ = load_page<format1::MembershipIndex>(reader.session(), descriptor, "the index of path names",
                                               [&](Bytes bytes) { return decode_membership_index(bytes, root); });
  format1::expect_same_source(*index_, reader.metadata().get());
}

std::shared_ptr<const format1::CatalogPage> Format1Paths::catalog_page(const CatalogPageRef& ref) {
  auto page = load_page<format1::CatalogPage>(reader_->session(), ref.page, "the page of path names", [&](Bytes bytes) {
    return format1::decode_catalog_page(bytes, ref.ids);
  });
  if (page->ids != ref.ids) corrupt("two pages of path names lie at offset {}", ref.page.range.offset);
  return page;
}

std::vector<CatalogPath> Format1Paths::all() {
  std::vector<Want> wants;
  for (const CatalogPageRef& ref : index_->catalog) wants.push_back(page_want(ref.page));
  reader_->session().prefetch(wants);
  std::vector<CatalogPath> paths;
  for (const CatalogPageRef& ref : index_->catalog) {
    const auto page = catalog_page(ref);
    paths.insert(paths.end(), page->paths.begin(), page->paths.end());
  }
  return paths;
}

std::map<PathId, CatalogPath> Format1Paths::find(std::vector<PathId> ids) {
  std::erase_if(ids, [&](PathId id) { return id >= index_->path_count; });
  sort_unique(ids);
  std::vector<Want> wants;
  for (const PathId id : ids) {
    const Want want = page_want(index_->catalog_page(id).page);
    if (wants.empty() || wants.back().range != want.range) wants.push_back(want);
  }
  reader_->session().prefetch(wants);
  std::map<PathId, CatalogPath> paths;
  for (const PathId id : ids) {
    const CatalogPageRef& ref = index_->catalog_page(id);
    paths.emplace_hint(paths.end(), id, catalog_page(ref)->paths[static_cast<size_t>(id - ref.ids.start)]);
  }
  return paths;
}

std::vector<format1::MemberSlot> Format1Paths::slots(std::span<const PlannedTile> tiles) {
  const format1::Root& root = reader_->root();
  std::vector<Want> wants;
  for (const PlannedTile& tile : tiles) {
    wants.push_back({index_->page_range(root, tile.manifest, tile.page), Layer::extension});
  }
  reader_->session().prefetch(wants);
  std::vector<format1::MemberSlot> found;
  for (size_t number = 0; number < tiles.size(); ++number) {
    const auto page = reader_->session().load<format1::MemberDirectoryPage>(
        wants[number], [&](Bytes bytes) { return format1::decode_member_directory_page(bytes, root.data); });
    if (tiles[number].slot >= page->slots.size()) corrupt("the directory of path names lacks a tile");
    found.push_back(page->slots[tiles[number].slot]);
  }
  return found;
}

std::vector<std::shared_ptr<const format1::MemberPage>> Format1Paths::pages(std::span<const PlannedTile> tiles) {
  const std::vector<format1::MemberSlot> places = slots(tiles);
  std::vector<Want> wants(places.size());
  std::ranges::transform(places, wants.begin(), page_want, &format1::MemberSlot::page);
  reader_->session().prefetch(wants);
  std::vector<std::shared_ptr<const format1::MemberPage>> found;
  for (size_t number = 0; number < tiles.size(); ++number) {
    const auto decode = [&](Bytes bytes) { return format1::decode_member_page(bytes, index_->path_count); };
    at_place([&] { return reader_->label(tiles[number]); },
             [&] {
               found.push_back(
                   load_page<format1::MemberPage>(reader_->session(), places[number].page, "its members", decode));
               expect_page_of(*found.back(), tiles[number].entry, places[number].group_count);
             });
  }
  return found;
}

RegionMembers Format1Paths::members(std::span<const PlannedTile> plan, const format1::TileList& tiles) {
  RegionMembers members;
  std::vector<PathId> ids;
  for (auto& page : pages(plan)) {
    for (const format1::Group& group : page->groups) {
      for (const format1::Member& member : group.members) ids.push_back(member.path);
    }
    members.tiles.push_back({std::move(page)});
  }
  members.paths = find(std::move(ids));
  for (size_t number = 0; number < plan.size(); ++number) {
    const format1::RegionTile& tile = *tiles[number];
    TileMembers& own = members.tiles[number];
    own.group_numbers =
        at_place([&] { return reader_->label(plan[number]); },
                 [&] { return match_groups(*own.page, traversal_digests(tile), tile.traversals.weights); });
  }
  return members;
}

}  // namespace pngr::reader
