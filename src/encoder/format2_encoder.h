// Writes a whole graph in format 2.
#pragma once
#include "encoder/references.h"

namespace pngr::encoder {

// `out` is empty before and whole after, but not yet validated or committed.
Summary encode_format2(const source::Source& graph, const References& references, const Options& options,
                       io::OutputFile& out, Progress& progress);

}  // namespace pngr::encoder
