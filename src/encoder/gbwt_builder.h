// Builds the GBWT of any source, with the same bytes as a GBZ of the same paths has, one tile at a time.
// See docs/inputs.md, "From steps to records".
#pragma once
#include "encoder/packed_source.h"

namespace pngr::encoder {

[[nodiscard]] std::unique_ptr<source::PackedGraph> build_gbwt(const source::Source& graph, const Options& options,
                                                              Progress& progress);

}  // namespace pngr::encoder
