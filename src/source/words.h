// The words and numbers of text inputs.
#pragma once
#include <optional>
#include <string>

#include "base/decimal.h"

namespace pngr::source {

inline constexpr size_t kMostDigits = 18;

// The value of 1 to 18 decimal digits; nothing for any other text.
[[nodiscard]] inline std::optional<u64> decimal(std::string_view digits) noexcept {
  return digits.size() > kMostDigits ? std::nullopt : parse_decimal(digits);
}

// What lies between runs of `separators`.
[[nodiscard]] inline std::vector<std::string> words_of(std::string_view line, std::string_view separators) {
  std::vector<std::string> found;
  for (size_t at = line.find_first_not_of(separators); at != std::string_view::npos;) {
    const size_t end = line.find_first_of(separators, at);
    found.emplace_back(line.substr(at, end - at));
    at = line.find_first_not_of(separators, end);
  }
  return found;
}

}  // namespace pngr::source
