// The parts of GFA lines that a region and a whole export have in common.
#pragma once
#include "graph/path_info.h"

namespace pngr::output {

// All that comes before the steps of a W line.
[[nodiscard]] std::string walk_line_start(const PathInfo& path, Interval bases);

// An `unsupported` error if a segment's name would be misread among the steps of a W or a P line.
void expect_spellable(std::string_view name, bool p_line);

}  // namespace pngr::output
