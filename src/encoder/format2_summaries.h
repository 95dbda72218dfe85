// Shares the facts of format 2's tiles out over the bins of each listed reference.
#pragma once
#include "encoder/format2_writer.h"
#include "encoder/tile_maker.h"
#include "format/summary.h"

namespace pngr::encoder {

// A track for each of `writer.root.references`. `facts` has an entry for each tile.
[[nodiscard]] std::vector<format::SummaryTrack> summary_tracks(const Format2Writer& writer,
                                                               std::span<const TileFacts> facts);

}  // namespace pngr::encoder
