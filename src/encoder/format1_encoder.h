// Writes format 1. With the same options, its payloads are those of pangenome-range, byte for byte.
// See docs/format-1.md, "How pngr writes".
#pragma once
#include "encoder/references.h"

namespace pngr::encoder {

// Writes the whole archive to `out`, which is empty. The caller validates and commits.
Summary encode_format1(const source::Source& graph, const References& references, const Options& options,
                       io::OutputFile& out, Progress& progress);

}  // namespace pngr::encoder
