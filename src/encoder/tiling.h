// Cuts a few components into tiles, on one thread.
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

// The tiles of a block, numbered from 0.
struct Tiling {
  std::vector<u32> nodes;  // as offsets into the range of the homes: by tile, then ascending
  std::vector<u32> tile_ends;
  std::vector<bool> hanging;
  u64 splits = 0;
};

// Gives each node its direction in `homes`. The numbers there are for the caller to set.
[[nodiscard]] Tiling tile_block(const source::Source& graph, const Block& block, const Options& options,
                                const Homes& homes);

}  // namespace pngr::encoder
