// Gives any source the GBWT that format 1 stores.
#pragma once
#include <memory>

#include "base/progress.h"
#include "encoder/options.h"
#include "source/packed_graph.h"
#include "source/source.h"

namespace pngr::encoder {

// `graph` must outlive the result. Of the options, only the window, the threads and the scratch folder count.
[[nodiscard]] std::unique_ptr<source::PackedGraph> packed_source(const source::Source& graph, const Options& options,
                                                                 Progress& progress);

}  // namespace pngr::encoder
