// Colours by role. The hues are Okabe and Ito's, which stay distinct under the common kinds of colour blindness.
#pragma once
#include "base/types.h"

namespace pngr::scene {

enum class Color : u8 {
  background,
  ink,
  muted,
  rule,
  gene,
  same,  // as the reference
  substitution,
  insertion,
  deletion,
  inversion,
  duplication,
  replacement,
  copy,
  next_copy,
  optional,  // what some copies of a repeat lack
  highlight,
  node,
  other_node,
  reference_tube,
  plain_tube,
  density,                 // the first of kDensityShades, from few differences to many
  category = density + 4,  // the first of kCategories
};
inline constexpr size_t kDensityShades = 4;
inline constexpr size_t kCategories = 7;
inline constexpr size_t kColorCount = static_cast<size_t>(Color::category) + kCategories;

[[nodiscard]] constexpr Color nth(Color first, size_t step) noexcept {
  return static_cast<Color>(static_cast<size_t>(first) + step);
}

// As `#rrggbb`.
[[nodiscard]] std::string_view css_color(Color color, bool dark) noexcept;

}  // namespace pngr::scene
