#define FMT_HEADER_ONLY  // compiles the library into this file
#include "base/text.h"

#include <fmt/format.h>

namespace pngr {

std::string vtext(fmt::string_view pattern, fmt::format_args arguments) { return fmt::vformat(pattern, arguments); }

}  // namespace pngr
