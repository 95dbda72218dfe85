// A tile in memory. Both formats decode into `Tile`; format 2 adds who its pieces are and where they go.
#pragma once
#include "graph/node_table.h"
#include "graph/walks.h"

namespace pngr {

// Format 1 has two records for each node, so `sides[r] == r`. Format 2 has one, so `sides[r] / 2 == r`.
struct Tile {
  NodeTable nodes;
  Records records;
  std::vector<u32> sides;          // for each record: 2 * its node's place in `nodes`, plus 1 if it is reverse
  std::vector<Handle> successors;  // for each of `records.edges`: the handle that it leads to, or kPathEnd

  [[nodiscard]] u32 node(u32 record) const noexcept { return sides[record] >> 1; }
  [[nodiscard]] bool reverse(u32 record) const noexcept { return (sides[record] & 1) != 0; }
  [[nodiscard]] Handle handle(u32 record) const noexcept { return handle_of(nodes.ids[node(record)], reverse(record)); }
  [[nodiscard]] u32 length(u32 record) const noexcept { return nodes.length(node(record)); }
  [[nodiscard]] size_t memory() const noexcept {
    return nodes.memory() + records.memory() + heap_bytes(sides, successors);
  }
};

using TileId = u32;

// Consecutive occurrences of a record at which pieces begin, all coming from one handle.
struct Inlet {
  u32 record = 0;
  u32 first_index = 0;
  u32 count = 0;
  Handle from = kPathEnd;  // kPathEnd where a path starts (or, for a reverse piece, ends)
  TileId from_tile = 0;    // this tile for kPathEnd
  bool operator==(const Inlet&) const = default;
};

// The stretch of a path that a piece spells.
struct Piece {
  PathId path = 0;
  bool reverse = false;  // the path runs through the piece from its exit to its inlet, on the flipped handles
  u64 offset = 0;        // bases of the path before that stretch; add `PathInfo::start` for a coordinate
  bool operator==(const Piece&) const = default;
};

// The part of a GFA segment that a node is. A long segment is cut into nodes with consecutive ids.
struct Segment {
  std::string name;
  u64 offset = 0;    // bases of the segment before this node
  bool last = true;  // no node of the segment follows

  [[nodiscard]] bool whole() const noexcept { return offset == 0 && last; }
  bool operator==(const Segment&) const = default;
};

// A tile of format 2. Each node of the graph is in one tile, and each visit of a path to it is one occurrence of its
// record. A piece ends where its path leaves the tile, ends, or steps on a node against the direction of its record.
// A record's edges ascend by successor. Its occurrences are ordered by the handle that they come from (kPathEnd first),
// so the inlets and the edges' counts imply every first index. A node that no path uses has an empty record.
struct NamedTile : Tile {
  TileId id = 0;
  std::vector<TileId> successor_tiles;  // for each of `records.edges`; this tile for kPathEnd
  std::vector<Inlet> inlets;            // by record, then by first index
  std::vector<Piece> pieces;            // numbered as in Walks, which is the order of the inlets
  std::vector<Link> unused_links;       // that no path takes: canonical, ascending, with `from` in this tile
  std::vector<Segment> segments;        // for each node; empty if all are whole segments named by their ids

  [[nodiscard]] size_t memory() const noexcept {
    return Tile::memory() + heap_bytes(successor_tiles, inlets, pieces, unused_links, segments);
  }
};

// A tile of format 2 with its pieces spelled out: what the reader caches and a region is made of.
struct WalkedTile : NamedTile {
  Walks walks;
  std::vector<u32> spine_offsets;  // bases on the spine before each place, and their total
  std::vector<u64> piece_lengths;  // in bases
  std::vector<u32> piece_inlets;   // index into `inlets`

  [[nodiscard]] size_t memory() const noexcept {
    return NamedTile::memory() + walks.memory() + heap_bytes(spine_offsets, piece_lengths, piece_inlets);
  }
};

class WalkKernel;
[[nodiscard]] WalkedTile walk_tile(NamedTile tile, WalkKernel& kernel);

}  // namespace pngr
