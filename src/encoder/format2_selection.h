// The parts of a graph that format 2 can hold apart from a contig's components.
#pragma once
#include "encoder/references.h"

namespace pngr::encoder {

// `encode_format2` for the passes of the selection's region, on the first reference that has its contig.
Summary encode_format2_region(const source::Source& graph, const References& references, const Options& options,
                              io::OutputFile& out, Progress& progress);

// The paths that none of these format 2 archives holds, ascending.
[[nodiscard]] std::vector<PathId> paths_not_in(const source::Source& graph, std::span<const std::string> archives);

}  // namespace pngr::encoder
