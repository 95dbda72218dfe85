// `--to svg`, as a stream like the other outputs of a query.
#pragma once
#include <memory>

#include "output/text_stream.h"
#include "region/region.h"
#include "scene/options.h"

namespace pngr::scene {

// A figure has one region; any other number is a `usage` error. Reads nothing; the session must outlive the stream.
[[nodiscard]] std::unique_ptr<output::TextStream> open_figure(reader::Session& session,
                                                              std::vector<region::Region> regions,
                                                              const Options& options);

}  // namespace pngr::scene
