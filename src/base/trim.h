// White space around users' text.
#pragma once
#include <string_view>

namespace pngr {

// Without the spaces, tabs, line ends and form feeds at either end.
[[nodiscard]] constexpr std::string_view trimmed(std::string_view words) noexcept {
  constexpr std::string_view kSpace = " \t\n\f\r";
  const auto first = words.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return words.substr(first, words.find_last_not_of(kSpace) + 1 - first);
}

}  // namespace pngr
