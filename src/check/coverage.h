// Whether the parts of an archive account for its bytes.
#pragma once
#include "base/fail.h"
#include "base/types.h"

namespace pngr::check {

// A `corrupt` error if two of `parts`, which ascend, overlap, or with `gapless` if a byte from `start` on is in none.
inline void expect_covered(std::span<const ByteRange> parts, u64 start, bool gapless) {
  u64 reached = start;
  for (const ByteRange range : parts) {
    if (range.offset < reached) corrupt("two of its parts share the byte at offset {}", range.offset);
    if (range.offset > reached && gapless) {
      corrupt("the {} bytes at offset {} belong to no part of it", range.offset - reached, reached);
    }
    reached = range.end();
  }
}

}  // namespace pngr::check
