// The limit on what a part of a GBZ may grow to, so that a small file cannot fill the memory or the disk.
#pragma once
#include "base/fail.h"
#include "base/types.h"

namespace pngr::source {

// Real graphs expand less than ten times.
inline void expect_bounded_expansion(u64 stored, u64 expanded) {
  constexpr u64 kFreeBytes = u64{64} << 20;
  constexpr u64 kMostTimes = 1000;
  if (expanded <= kFreeBytes + (kMostTimes * stored)) return;
  fail(ErrorKind::limit, "{} bytes would expand to {}, and the limit is 64 MiB plus {} times their size", stored,
       expanded, kMostTimes);
}

}  // namespace pngr::source
