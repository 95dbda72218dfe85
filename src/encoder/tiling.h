// Cuts a few components into tiles. Nodes are first put in cells: a few hundred bases of a cutting path, with all that
// hangs on them. A window is a row of cells and becomes one tile, or several if it is too heavy.
#pragma once
#include "encoder/partition.h"

namespace pngr::encoder {

// Nodes that no link joins to any others, and the paths on them.
struct Block {
  source::NodeRange range;
  std::vector<PathId> paths;        // ascending
  std::vector<PathId> cutters;      // the references, in the order in which to cut along them
  size_t first_sample_cutters = 0;  // so many are paths of the first reference sample
  bool cutters_only = false;        // leave out the components that hold no cutter
};

class Tiler {
 public:
  Tiler(const source::Source& graph, const Block& block, const Options& options, const Homes& homes);

  // The part that takes one thread. Tilers of different blocks can do it at the same time.
  void cut_along_reference();
  // The rest, on all threads: appends the block's tiles to the partition and gives its nodes their homes.
  void finish(Partition& partition);

 private:
  [[nodiscard]] NodeId id_of(u32 offset) const noexcept { return homes_.range().first + offset; }
  [[nodiscard]] u32 offset_of(NodeId node) const noexcept { return static_cast<u32>(node - homes_.range().first); }
  [[nodiscard]] u32 next_cell(u64 length);
  [[nodiscard]] bool starts_unplaced(PathId path) const;
  void cut_along(PathId path, bool on_reference);
  void cut_along_unplaced(std::span<const PathId> paths);
  [[nodiscard]] std::vector<std::pair<u32, Home>> unplaced_neighbours(std::span<const u32> nodes) const;
  void flood();
  void place_the_rest();
  [[nodiscard]] std::vector<u32> sort_by_cell(std::span<u32> nodes);

  const source::Source& graph_;
  const Block& block_;
  const Options& options_;
  const Homes& homes_;  // with cells for numbers until `finish`
  u64 window_;
  std::vector<u32> order_;    // the nodes that have a cell, in the order in which they got it
  size_t flooded_ = 0;        // so many of them have had their neighbours placed
  std::vector<u32> windows_;  // the first cell of each
  u32 cells_ = 0;
  u64 window_bases_ = 0;
  u64 cell_bases_ = 0;
};

}  // namespace pngr::encoder
