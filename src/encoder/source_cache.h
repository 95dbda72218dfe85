// Fills a source cache with what encodes of a GBZ need, and reads that back.
#pragma once
#include "source/cache.h"

namespace pngr::encoder {

source::CacheManifest build_source_cache(const io::Path& gbz, const io::Path& folder, bool rebuild, unsigned threads,
                                         Progress& progress);

// For each reference path, what `MeasuredPath::save` wrote. Empty unless `graph` was opened with a cache.
[[nodiscard]] std::map<PathId, Bytes> cached_positions(const source::Source& graph);

}  // namespace pngr::encoder
