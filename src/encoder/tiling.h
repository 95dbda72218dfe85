// Cuts a few components into tiles. Nodes are first put in cells: a few hundred bases of a cutting path, with all that
// hangs on them. A window is a row of cells and becomes one tile, or several if it is too heavy.
#pragma once
#include "encoder/partition.h"
#include "encoder/path_walk.h"

namespace pngr::encoder {

// Nodes that no link joins to any others, and the paths on them.
struct Block {
  source::NodeRange range;
  std::vector<PathId> paths;        // ascending
  std::vector<PathId> cutters;      // the references, in the order in which to cut along them
  size_t first_sample_cutters = 0;  // so many are paths of the first reference sample
  bool cutters_only = false;        // leave out the components that hold no cutter
};

struct Tiling {
  NodeBlock nodes;
  std::vector<PlannedTile> tiles;  // they point into `nodes`, which are not yet sorted
  u64 splits = 0;
};

// Gives each node of the block a home with its direction, but not yet its tile's number. Different blocks may be cut at
// the same time.
[[nodiscard]] Tiling tile_block(const source::Source& graph, const Block& block, const Waypoints& waypoints,
                                const Options& options, unsigned threads, const Homes& homes);

}  // namespace pngr::encoder
