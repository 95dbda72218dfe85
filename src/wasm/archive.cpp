// An archive's options and caches.
#include "wasm/call.h"

namespace pngr::wasm {
namespace {

void configure(Call& /*call*/, const Arguments& arguments, Reply& /*reply*/) {
  reader::StoreOptions options;
  const auto set = [&](u64& value, std::string_view name) { value = arguments.optional_number(name).value_or(value); };
  set(options.caches.directory, "directoryCacheBytes");
  set(options.caches.payload, "payloadCacheBytes");
  set(options.caches.extension, "extensionCacheBytes");
  set(options.caches.decoded_pages, "decodedFeatureCacheBytes");
  set(options.caches.decoded_tiles, "decodedTileCacheBytes");
  set(options.limits.root_bytes, "maxRootBytes");
  set(options.limits.tile_bytes, "maxChunkBytes");
  set(options.limits.page_bytes, "maxPageBytes");
  options.coalescing_gap = arguments.optional_number("payloadCoalescingGapBytes");
  open_store(arguments.text("name"), options);
}

void cache_stats(Call& /*call*/, const Arguments& /*arguments*/, Reply& reply) {
  const reader::CacheStats stats = store().cache_stats();
  const auto write = [&](std::string_view name, reader::CacheUse use) {
    reply.json().field(text("{}Bytes", name), use.bytes).field(text("{}Entries", name), use.entries);
  };
  write("directory", stats.directory);
  write("payload", stats.payload);
  write("extension", stats.extension);
  write("decodedFeature", stats.decoded_pages);
  write("decodedTile", stats.decoded_tiles);
}

void clear_caches(Call& /*call*/, const Arguments& /*arguments*/, Reply& /*reply*/) { store().clear_caches(); }

const Operation kConfigure("configure", configure);
const Operation kCacheStats("cacheStats", cache_stats);
const Operation kClearCaches("clearCaches", clear_caches);

}  // namespace
}  // namespace pngr::wasm
