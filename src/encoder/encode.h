// Turns a graph into an archive.
#pragma once
#include "base/progress.h"
#include "encoder/options.h"

namespace pngr::encoder {

// Writes a temporary sibling of the output, validates it, flushes it and renames it.
// The bytes do not depend on the thread count.
Summary encode(const Options& given, Progress& progress);

}  // namespace pngr::encoder
