// Numbers in bulk output, where formatting by pattern would be the slowest part.
#pragma once
#include <array>
#include <charconv>
#include <string>

#include "base/types.h"

namespace pngr {

inline void append_number(std::string& out, u64 value) {
  std::array<char, 20> digits{};
  const char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
  out.append(digits.data(), static_cast<size_t>(end - digits.data()));
}

}  // namespace pngr
