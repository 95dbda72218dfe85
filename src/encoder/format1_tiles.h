// Cuts the references of a graph into the tiles of format 1, on several threads and in order.
#pragma once
#include "encoder/format1_writer.h"
#include "format1/payload.h"
#include "source/measured_path.h"

namespace pngr::encoder {

// What the tiles hold, beyond their directory entries.
struct Format1Tiles {
  std::vector<format1::TileCounts> counts;  // for each tile, in the order of the file
  std::vector<bool> stored_nodes;           // for each id of the source's range
  u64 splits = 0;
};

// `paths` has the path of each of the writer's manifests. Reports the bases of each core to `progress`.
[[nodiscard]] Format1Tiles write_tiles(const source::Source& graph, const source::PackedGraph& packed,
                                       std::span<const source::MeasuredPath> paths, const Options& options,
                                       Format1Writer& writer, Progress& progress);

}  // namespace pngr::encoder
