// What the name on a P line, or in an SN tag, says about its path. See docs/inputs.md, "Path names".
#pragma once
#include <optional>

#include "graph/path_info.h"

namespace pngr::source {

// How a name's `:start-end` was taken.
enum class RangeReading : u8 { none, half_open, one_based, part_of_name };

struct ParsedName {
  PathInfo info;  // sample, haplotype, contig and start
  RangeReading range = RangeReading::none;
};

// `length` is that of the whole path in bases, if it is known.
[[nodiscard]] ParsedName parse_path_name(std::string_view name, std::optional<u64> length);

}  // namespace pngr::source
