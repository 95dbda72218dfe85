// The parts of GFA lines that a region and a whole export have in common.
#pragma once
#include "graph/path_info.h"

namespace pngr::output {

// The H line, which tags `reference_samples`.
[[nodiscard]] std::string header_line(std::span<const std::string> reference_samples, std::string_view version = "1.1");

// An L line between segments with these names, or with their nodes' ids.
void append_link_line(std::string& out, Link link, std::string_view from, std::string_view to);
void append_link_line(std::string& out, Link link);

// All that comes before the steps of a W line.
[[nodiscard]] std::string walk_line_start(const PathInfo& path, Interval bases);

// An `unsupported` error if a segment's name would be misread among the steps of a W or a P line.
void expect_spellable(std::string_view name, bool p_line);

}  // namespace pngr::output
