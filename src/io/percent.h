// The %XX escapes of URLs and of GFF3.
#pragma once
#include <charconv>
#include <string>

#include "base/types.h"

namespace pngr::io {

// A '%' that starts no escape stands for itself, as in "95% identical".
[[nodiscard]] inline std::string percent_decoded(std::string_view escaped) {
  std::string out;
  for (size_t at = 0; at < escaped.size(); ++at) {
    u8 byte = 0;
    const char* const digits = &escaped[at] + 1;
    const bool is_escape = escaped[at] == '%' && escaped.size() - at > 2 &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    out += is_escape ? static_cast<char>(byte) : escaped[at];
    at += is_escape ? 2 : 0;
  }
  return out;
}

}  // namespace pngr::io
