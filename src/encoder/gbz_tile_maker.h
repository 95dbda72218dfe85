// Makes tiles from a GBZ by copying one record of each node, without following any path step by step.
#pragma once
#include "encoder/tile_maker.h"
#include "source/gbz.h"

namespace pngr::encoder {

[[nodiscard]] std::unique_ptr<TileMaker> gbz_tile_maker(const source::Gbz& graph, const Partition& partition,
                                                        const Options& options, Progress& progress);

}  // namespace pngr::encoder
