// Whole numbers in text.
#pragma once
#include <charconv>
#include <optional>

#include "base/types.h"

namespace pngr {

// Only digits, and at most 2^64 - 1.
[[nodiscard]] inline std::optional<u64> parse_decimal(std::string_view digits) noexcept {
  u64 value = 0;
  const char* const last = std::to_address(digits.end());
  const auto [end, error] = std::from_chars(std::to_address(digits.begin()), last, value);
  if (error != std::errc() || end != last) return {};
  return value;
}

}  // namespace pngr
