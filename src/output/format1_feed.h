// A region of a format 1 archive, loaded a few tiles at a time. Traversals are the bulk of a tile and each belongs to
// one tile alone, so a first pass merges the graph without them and a second hands them out.
#pragma once
#include "reader/format1_paths.h"
#include "region/region.h"

namespace pngr::output {

// `merge` and `next_tile` are steps in the sense of reader/session.h.
class Format1Feed {
 public:
  // A tile, with its members if the archive names them. Valid until the next step.
  struct Item {
    const format1::RegionTile* tile = nullptr;
    const reader::TileMembers* members = nullptr;
  };
  // Consecutive steps of the reference, with no gap between them.
  struct Stretch {
    Interval bases;
    std::vector<format1::Side> steps;
  };

  // Reads nothing. The session must outlive the feed.
  Format1Feed(reader::Session& session, const region::Region& region, u64 context);

  // Call until it returns true; all below needs that.
  bool merge();
  [[nodiscard]] const format1::Query& query() const noexcept { return query_; }
  [[nodiscard]] const format1::RegionGraph& graph() const noexcept { return graph_; }
  [[nodiscard]] u64 haplotype() const noexcept { return haplotype_; }
  [[nodiscard]] std::vector<Stretch> reference() const;

  // By core; empty after the last.
  [[nodiscard]] std::optional<Item> next_tile();
  // Of a member of the last tile.
  [[nodiscard]] const format1::CatalogPath& path(PathId id) const { return members_.paths.at(id); }

 private:
  [[nodiscard]] std::span<const reader::PlannedTile> planned(size_t first, size_t most) const noexcept;
  [[nodiscard]] format1::TileList load_batch(size_t first);

  reader::Session* session_;
  format1::Query query_;
  std::vector<reader::PlannedTile> plan_;
  format1::TileList merging_;
  format1::RegionGraph graph_;
  bool merged_;  // from the start, if no path covers the region
  u64 haplotype_ = 0;
  format1::TileList batch_;
  reader::RegionMembers members_;
  size_t handed_out_ = 0;
};

}  // namespace pngr::output
