// A tile's payload: its nodes, its links and both GBWT records of each node. Bytes: docs/format-1.md, "Tile payload".
#pragma once
#include "format/summary.h"
#include "format1/directory.h"
#include "graph/packed_record.h"
#include "graph/tile.h"

namespace pngr::format1 {

inline constexpr std::string_view kPayloadMagic = "PNGRGN01";
inline constexpr u64 kMaxOccurrences = u64{1} << 24;  // in one tile
inline constexpr u32 kMaxContext = 100;               // bases; a tile holds what lies this near to its core
inline constexpr std::string_view kSemanticsName = "anonymous-distinct-weighted-tile-paths";

// Where a tile lies on its reference path.
struct TileHead {
  std::string sample;
  std::string contig;
  Interval core;
  u64 haplotype = 0;
  u64 fragment_start = 0;  // the coordinate of the path's first base
  Position anchor;         // the step that covers `core.start`
  u64 node_offset = 0;     // bases of that step before `core.start`
  bool operator==(const TileHead&) const = default;
};

struct TileCounts {
  u64 nodes = 0;
  u64 links = 0;
  u64 occurrences = 0;
};

// Record r is side r: 2 * its node's place in `nodes`, plus 1 if it is reverse.
struct Payload : Tile {
  TileHead head;
  TileCounts counts;
  std::vector<Link> links;  // canonical and ascending; `from` is local, and `to` need not be
  u32 anchor_record = 0;
};

// Both check untrusted bytes fully and reuse the memory of `out`. `check_payload` is the faster, but fills in only
// `head` and `counts`.
void decode_payload(Bytes bytes, Payload& out);
void check_payload(Bytes bytes, Payload& out);

// A `corrupt` error unless the tile is the one that its directory entry describes. No checksum covers the directory,
// so this is what ties the two together.
void expect_tile_of(const TileHead& head, const Manifest& manifest, const Entry& entry);

// A node as the source graph holds it.
struct NodeRow {
  NodeId id = 0;
  std::string_view sequence;
  std::array<Bytes, 2> records;  // packed; forward first
};

// Replaces the content of `out`. `rows` ascend by id. The payload is valid if its occurrences are within the limit.
TileCounts encode_payload(const TileHead& head, std::span<const NodeRow> rows, ByteWriter& out);

// What a tile adds to its summary bin.
[[nodiscard]] format::Counters summary_counters(const Entry& entry, const TileCounts& counts) noexcept;

}  // namespace pngr::format1
