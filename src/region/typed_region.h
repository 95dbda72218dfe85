// A region as people type it, before any name is looked up.
#pragma once
#include <optional>
#include <string>

#include "base/types.h"

namespace pngr::region {

inline constexpr u64 kToTheEnd = UINT64_MAX;

struct TypedRegion {
  std::string text;               // all of it, without the space around it
  std::string name;               // of a path or a gene
  std::optional<Interval> bases;  // may end at kToTheEnd, and may be empty or backwards
};

// Reads `NAME:START-END`, `NAME:START-`, `NAME:POSITION`, `NAME START END` and `NAME`. Numbers may hold commas or end
// in `kb` or `Mb`, and `{NAME}` protects a name that looks like a region. Text that ends in no range is all name.
[[nodiscard]] TypedRegion parse_region(std::string_view typed);

// `typed` without the space around it, of any kind.
[[nodiscard]] std::string_view trimmed(std::string_view typed);

// `NAME:START-END`.
[[nodiscard]] std::string region_text(std::string_view name, Interval bases);

}  // namespace pngr::region
