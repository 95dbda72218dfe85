// How much a reader keeps, and how much it accepts.
#pragma once
#include <optional>

#include "base/types.h"

namespace pngr::reader {

inline constexpr u64 kMebibyte = u64{1} << 20;

// The most bytes of one structure, stored or decoded. Going past one is a `limit` error.
struct Limits {
  u64 root_bytes = 16 * kMebibyte;
  u64 tile_bytes = 64 * kMebibyte;
  u64 page_bytes = 64 * kMebibyte;
};

// The most bytes that each cache holds; 0 turns it off.
struct CacheSizes {
  u64 directory = 1 * kMebibyte;  // these three hold bytes as they are stored
  u64 payload = 32 * kMebibyte;
  u64 extension = 8 * kMebibyte;
  u64 decoded_pages = 16 * kMebibyte;  // of the directory and extension layers
  u64 decoded_tiles = 48 * kMebibyte;
};

struct StoreOptions {
  CacheSizes caches;
  Limits limits;
  // Ranges at most this far apart are read as one. Unset, a gap is bridged only if it is small beside the ranges.
  std::optional<u64> coalescing_gap;
};

}  // namespace pngr::reader
