// The path names of a format 1 archive: its catalog, and the members of each tile's traversals.
#pragma once
#include <map>

#include "format1/membership_index.h"
#include "format1/path_catalog.h"
#include "reader/format1_reader.h"

namespace pngr::reader {

// The groups of one tile, paired with its traversals.
struct TileMembers {
  std::shared_ptr<const format1::MemberPage> page;
  std::vector<u32> group_numbers;  // for each traversal

  [[nodiscard]] const format1::Group& of(size_t traversal) const { return page->groups[group_numbers[traversal]]; }
};

struct RegionMembers {
  std::vector<TileMembers> tiles;                // as in the region
  std::map<PathId, format1::CatalogPath> paths;  // all that the tiles name
};

// Lives as long as its reader. Each method says how many rounds it takes when nothing is cached.
class Format1Paths {
 public:
  [[nodiscard]] static bool present(const format1::Root& root) noexcept {
    return root.extension(format1::kMembershipType) != nullptr;
  }

  // One round. An archive without path names is an `unsupported` error.
  explicit Format1Paths(Format1Reader& reader);

  [[nodiscard]] const format1::MembershipIndex& index() const noexcept { return *index_; }
  // The whole catalog, by id. One round.
  [[nodiscard]] std::vector<format1::CatalogPath> all();
  // Leaves out ids that the archive does not have. One round.
  [[nodiscard]] std::map<PathId, format1::CatalogPath> find(std::vector<PathId> ids);

  // Where the groups of each tile are stored. One round.
  [[nodiscard]] std::vector<format1::MemberSlot> slots(std::span<const PlannedTile> tiles);
  // The groups of each tile, not yet paired with traversals; no payload is read. Two rounds.
  [[nodiscard]] std::vector<std::shared_ptr<const format1::MemberPage>> pages(std::span<const PlannedTile> tiles);
  // Three rounds.
  [[nodiscard]] RegionMembers members(std::span<const PlannedTile> plan, const format1::TileList& tiles);

 private:
  [[nodiscard]] std::shared_ptr<const format1::CatalogPage> catalog_page(const format1::CatalogPageRef& ref);

  Format1Reader* reader_;
  std::shared_ptr<const format1::MembershipIndex> index_;
};

}  // namespace pngr::reader
