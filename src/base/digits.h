// Numbers for people to read.
#pragma once
#include <string>

#include "base/types.h"

namespace pngr {

// "1,234,567"
[[nodiscard]] inline std::string with_commas(u64 value) {
  std::string digits = std::to_string(value);
  for (size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
  return digits;
}

}  // namespace pngr
