// The tags and path names of a GBZ.
#pragma once
#include <map>

#include "base/bytes.h"
#include "graph/path_info.h"

namespace pngr::source {

// Reads the `u32` magic number and version that open each part of a GBZ, and returns the version.
[[nodiscard]] u32 read_gbz_version(ByteReader& in, u32 magic, u32 oldest, u32 newest);

// Keys are in lower case.
[[nodiscard]] std::map<std::string, std::string> read_gbz_tags(ByteReader& in);

// The names of `path_count` paths; none if `metadata` is empty or has no path names.
[[nodiscard]] std::vector<PathInfo> read_gbz_paths(Bytes metadata, u64 path_count,
                                                   std::span<const std::string> reference_samples);

}  // namespace pngr::source
