#include "encoder/source_cache.h"

#include "source/open.h"

namespace pngr::encoder {

source::CacheManifest build_source_cache(const io::Path& gbz, const io::Path& folder, bool rebuild, unsigned threads,
                                         Progress& progress) {
  io::File file = io::File::open(gbz);
  if (!source::is_gbz(file))
    fail(ErrorKind::unsupported, "{}: it is not a GBZ, and only a GBZ can be cached", file.name());
  auto store = std::make_unique<source::SourceCacheWriter>(folder, rebuild, progress);
  source::SourceCacheWriter& writer = *store;
  const auto graph = source::open_gbz(std::move(file), std::move(store));
  return writer.commit(*graph, threads);
}

}  // namespace pngr::encoder
