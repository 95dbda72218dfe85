// The outputs of format 1. Opening one reads nothing, and its arguments must outlive it.
// Contents: docs/format-1.md, "What a query prints".
#pragma once
#include "output/streams.h"

namespace pngr::output {

[[nodiscard]] Stream open_format1_json(reader::Session& session, const region::Region& region,
                                       const QueryOptions& options);
// One graph for all the regions.
[[nodiscard]] Stream open_format1_gfa(reader::Session& session, std::span<const region::Region> regions,
                                      const QueryOptions& options);

}  // namespace pngr::output
