// Formatting of messages. The formatter is compiled once, in text.cpp, which keeps every other file quick to build.
#pragma once
#include <fmt/core.h>

#include <string>
#include <string_view>

namespace pngr {

[[nodiscard]] std::string vtext(fmt::string_view pattern, fmt::format_args arguments);

// The text of a checked pattern. fmt 9 only converts to it, and fmt 12 deprecates that.
template <class Pattern>
[[nodiscard]] fmt::string_view pattern_text(const Pattern& pattern) noexcept {
#if FMT_VERSION >= 100000
  return pattern.get();
#else
  return pattern;
#endif
}

// `fmt::format`, under a name that the format namespaces do not hide.
template <class... Args>
[[nodiscard]] std::string text(fmt::format_string<const Args&...> pattern, const Args&... arguments) {
  return vtext(pattern_text(pattern), fmt::make_format_args(arguments...));
}

// `name` with A-Z lowered; other bytes stay.
[[nodiscard]] std::string lower_case(std::string_view name);

}  // namespace pngr
