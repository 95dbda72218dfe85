// The release. CMake and the packages read it from here.
#pragma once
#include <string_view>

namespace pngr {

inline constexpr std::string_view kVersion = "0.1.0";

}  // namespace pngr
