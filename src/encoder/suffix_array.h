// Sorts the suffixes of a text in linear time, by induced sorting (Nong, Zhang and Chan, 2009).
#pragma once
#include "base/types.h"

namespace pngr::encoder {

// Where each suffix starts, in their order. Every symbol is less than `alphabet`, and there are fewer than 2^32 - 1.
[[nodiscard]] std::vector<u32> suffix_array(std::span<const u32> symbols, u32 alphabet);

}  // namespace pngr::encoder
