// Joins tiles into the graph of a region. Rules: docs/format-1.md, "Merging".
#pragma once
#include <memory>

#include "format1/traversals.h"

namespace pngr::format1 {

struct Query {
  std::string sample;
  std::string contig;
  Interval bases;
  u32 context = kMaxContext;
};

// A step of the reference, and the coordinate of its first base.
struct ReferenceStep {
  u64 start = 0;
  Side side = 0;
  auto operator<=>(const ReferenceStep&) const = default;
};

struct RegionGraph {
  NodeTable nodes;
  std::vector<Link> links;               // canonical and ascending
  std::vector<ReferenceStep> reference;  // by coordinate; may leap a gap between fragments of the path
};

using TileList = std::vector<std::shared_ptr<const RegionTile>>;

// `tiles` is not empty, and the core of each overlaps the query.
[[nodiscard]] RegionGraph merge_tiles(const TileList& tiles, const Query& query);

}  // namespace pngr::format1
