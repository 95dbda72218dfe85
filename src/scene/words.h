// Numbers and names as a figure shows them.
#pragma once
#include <string>

#include "base/digits.h"
#include "base/text.h"
#include "base/types.h"

namespace pngr::scene {

[[nodiscard]] std::string length_text(u64 bases);                     // "312 bp", "6.4 kb", "1.25 Mb"
[[nodiscard]] std::string counted(u64 count, std::string_view noun);  // "1 node", "1,200 nodes"
[[nodiscard]] std::string share_text(u64 part, u64 whole);            // "12 of 90 (13%)"
[[nodiscard]] std::string region_text(std::string_view name, Interval bases);

// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
[[nodiscard]] u64 round_step(double least);

// Layout has no font at hand, so this is an estimate. It allows for the wide fonts that stand in for Helvetica.
[[nodiscard]] float text_width(std::string_view words, float size) noexcept;
// `words`, or as much of their start as fits with an ellipsis.
[[nodiscard]] std::string fitted(std::string_view words, float size, float width);

}  // namespace pngr::scene
