// What an archive records of its own making. Nothing about the run itself goes in, such as times or local paths.
#pragma once
#include "encoder/options.h"
#include "format/genes.h"
#include "format/metadata.h"

namespace pngr::encoder {

// `source` has the size and digest of the input.
[[nodiscard]] format::Metadata metadata_of(const Options& options, u64 window_size, const Summary& source,
                                           const std::optional<format::GeneSet>& genes);

}  // namespace pngr::encoder
