// The parts of a tile's graph frame, each with its own writer and reader. Bytes: docs/format-2.md, "Tiles".
#pragma once
#include "format2/columns.h"
#include "graph/tile.h"

namespace pngr::format2 {

enum GraphColumn : u8 {
  kIds,
  kInlets,
  kPorts,
  kUnusedLinks,
  kBaseExceptions,
  kLowerCase,
  kWideShapes,
  kLengths,
  kShapes,
  kRunCounts,
  kRanks,
  kMinorRuns,
  kMajorRuns,
  kMajorRunsHigh,
  kSegmentCodes,
  kSegmentTexts,
  kBases,
  kGraphColumnCount,
};

using GraphWriters = std::array<ByteWriter, kGraphColumnCount>;

void write_nodes(const NodeTable& nodes, GraphWriters& out);
void read_nodes(Columns& in, u64 node_shift, NodeTable& nodes);

void write_segments(const NamedTile& tile, GraphWriters& out);
void read_segments(Columns& in, NamedTile& tile);

// The records, with the inlets and the links that no path takes. Reading needs the tile's id and nodes.
void write_records(const NamedTile& tile, GraphWriters& out);
void read_records(Columns& in, NamedTile& tile);

}  // namespace pngr::format2
