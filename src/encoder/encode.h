// Turns a graph into an archive.
#pragma once
#include <memory>

#include "base/progress.h"
#include "encoder/options.h"
#include "source/source.h"

namespace pngr::encoder {

// A `usage` error if the options contradict each other, or the archive would replace an input.
void check_options(const Options& options);
void refuse_overwriting_inputs(const io::Path& output, const Options& options);

// Opens `options.input` with the nodes that an archive of `options.format` has.
[[nodiscard]] std::unique_ptr<source::Source> open_input(const Options& options, Progress& progress);

// Writes a temporary sibling of the output, validates it, flushes it and renames it.
// The bytes do not depend on the thread count.
Summary encode(const Options& given, Progress& progress);

}  // namespace pngr::encoder
