#define FMT_HEADER_ONLY  // compiles the library into this file
#include "base/text.h"

#include <fmt/format.h>

namespace pngr {

std::string vtext(fmt::string_view pattern, fmt::format_args arguments) { return fmt::vformat(pattern, arguments); }

std::string lower_case(std::string_view name) {
  std::string lowered(name);
  for (char& letter : lowered) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lowered;
}

}  // namespace pngr
