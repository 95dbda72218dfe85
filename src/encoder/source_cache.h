// Fills a source cache with what encodes of a GBZ need.
#pragma once
#include "source/cache.h"

namespace pngr::encoder {

source::CacheManifest build_source_cache(const io::Path& gbz, const io::Path& folder, bool rebuild, unsigned threads,
                                         Progress& progress);

}  // namespace pngr::encoder
