// manifest.json of a source cache: which GBZ the cache is for, and the checksums of its entries.
#pragma once
#include <map>

#include "base/hash.h"
#include "base/progress.h"
#include "io/file.h"

namespace pngr::source {

inline constexpr u64 kCacheBlockBytes = u64{4} << 20;

struct BlockChecks {
  u64 size = 0;
  std::vector<Check> blocks;
  bool operator==(const BlockChecks&) const = default;
};

// Advances `progress` by bytes.
[[nodiscard]] BlockChecks block_checks(Bytes bytes, unsigned threads, Progress& progress);

struct CacheManifest {
  u64 gbz_version = 0;
  Digest source_sha256{};
  BlockChecks source;  // these recognise the GBZ many times faster than its SHA-256 does
  std::map<std::string, BlockChecks, std::less<>> entries;

  // Without `with_blocks`, a summary for people.
  [[nodiscard]] std::string to_json(bool with_blocks) const;
  [[nodiscard]] static CacheManifest read(const io::Path& path);
};

}  // namespace pngr::source
