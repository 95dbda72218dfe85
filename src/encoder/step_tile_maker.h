// Makes tiles from any source: cuts its paths into pieces, sorts those by tile through scratch, and builds the records.
#pragma once
#include "encoder/tile_maker.h"

namespace pngr::encoder {

[[nodiscard]] std::unique_ptr<TileMaker> step_tile_maker(const source::Source& graph, const Partition& partition,
                                                         const Options& options, Progress& progress);

}  // namespace pngr::encoder
