// The walks of a tile, derived from its records: the reference's, and the distinct ones of all other paths.
// Rules: docs/format-1.md, "Walks in a tile".
#pragma once
#include "format1/payload.h"
#include "graph/walk_kernel.h"

namespace pngr::format1 {

// A node of a table in one direction: 2 * its place, plus 1 if it is reverse. Sides sort as their handles do.
using Side = u32;

[[nodiscard]] inline Handle handle_at(const NodeTable& nodes, Side side) noexcept {
  return (2 * nodes.ids[side / 2]) + (side % 2);
}

[[nodiscard]] inline std::vector<Handle> handles_at(const NodeTable& nodes, std::span<const Side> sides) {
  std::vector<Handle> handles(sides.size());
  std::ranges::transform(sides, handles.begin(), [&](Side side) { return handle_at(nodes, side); });
  return handles;
}

[[nodiscard]] inline u32 step_count(std::span<const Slice> slices) noexcept {
  u32 count = 0;
  for (const Slice slice : slices) count += slice.end - slice.begin;
  return count;
}

// A tile's pieces, with equal ones together.
struct GroupedPieces {
  Walks walks;
  u32 reference = 0;           // the piece through the anchor
  Interval reference_bases;    // that it covers
  std::vector<u32> pieces;     // those that are kept, a traversal at a time
  std::vector<u32> starts{0};  // of each traversal in `pieces`, and one more

  [[nodiscard]] size_t size() const noexcept { return starts.size() - 1; }
  [[nodiscard]] std::span<const u32> pieces_of(size_t traversal) const noexcept {
    return {pieces.data() + starts[traversal], pieces.data() + starts[traversal + 1]};
  }
  [[nodiscard]] std::span<const Slice> slices_of(size_t traversal) const noexcept {
    return walks.slices_of(pieces[starts[traversal]]);
  }
  [[nodiscard]] std::vector<u32> weights() const;
};

// Traversals come by ascending weight, then by their steps.
[[nodiscard]] GroupedPieces group_pieces(const Payload& payload, WalkKernel& kernel);

// Finds every fault that `group_pieces` would, but spells nothing out.
void check_walks(const Payload& payload, WalkKernel& kernel);

struct Traversals {
  std::vector<Side> steps;
  std::vector<u32> starts{0};  // of each traversal in `steps`, and one more
  std::vector<u32> weights;    // pieces in this tile: not samples, and not a frequency

  [[nodiscard]] size_t size() const noexcept { return weights.size(); }
  [[nodiscard]] std::span<const Side> steps_of(size_t traversal) const noexcept {
    return {steps.data() + starts[traversal], steps.data() + starts[traversal + 1]};
  }
};

// A tile as a query returns it.
struct RegionTile {
  format::Locator stored;
  TileHead head;
  NodeTable nodes;
  std::vector<Link> links;      // as in Payload
  std::vector<Side> reference;  // covers the core, and goes on while the path stays in the tile
  Interval reference_bases;
  Traversals traversals;

  [[nodiscard]] size_t memory() const noexcept {
    return nodes.memory() + heap_bytes(links, reference, traversals.steps, traversals.starts, traversals.weights);
  }
};

// From the untrusted bytes of a decoded payload; leaves `stored` empty. Thread-safe.
[[nodiscard]] RegionTile decode_region_tile(Bytes payload);

}  // namespace pngr::format1
