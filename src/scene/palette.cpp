#include "scene/palette.h"

#include <array>

namespace pngr::scene {

std::string_view css_color(Color color, bool dark) noexcept {
  static constexpr std::array<std::array<std::string_view, 2>, kColorCount> kLightAndDark{{
      {"#ffffff", "#14181d"},  // background
      {"#1c232b", "#e6eaee"},  // ink
      {"#5c6875", "#9aa7b4"},  // muted
      {"#c9d0d8", "#3b4550"},  // rule
      {"#2b4a6f", "#9dbde3"},  // gene
      {"#dfe4e9", "#2e363f"},  // same
      {"#0072b2", "#56b4e9"},  // substitution
      {"#d55e00", "#f0813a"},  // insertion
      {"#3d4650", "#c9d0d8"},  // deletion
      {"#cc79a7", "#cc79a7"},  // inversion
      {"#009e73", "#1fbf92"},  // duplication
      {"#e69f00", "#e6b422"},  // replacement
      {"#0072b2", "#2f86c2"},  // copy
      {"#56b4e9", "#8fd0f5"},  // next_copy
      {"#f0c030", "#f0c030"},  // optional
      {"#f0e442", "#7a7200"},  // highlight
      {"#e9edf1", "#262d35"},  // node
      {"#fbe8c8", "#4a3a1c"},  // other_node
      {"#7b8898", "#8e9baa"},  // reference_tube
      {"#b0b9c3", "#586470"},  // plain_tube
      {"#c5daec", "#2d465c"},  // density: pale, so that the marks of large variants stand out
      {"#a1c5e4", "#335d80"},  // density + 1
      {"#77aad6", "#3c79a9"},  // density + 2
      {"#4689c2", "#4f9ad3"},  // density + 3
      {"#0072b2", "#3d9bd6"},  // category: blue
      {"#e69f00", "#e69f00"},  // orange
      {"#009e73", "#1fbf92"},  // green
      {"#cc79a7", "#cc79a7"},  // purple
      {"#56b4e9", "#a8dcff"},  // sky blue
      {"#d55e00", "#f0703a"},  // vermilion
      {"#b8a900", "#f0e442"},  // yellow
  }};
  return kLightAndDark[static_cast<size_t>(color)][dark ? 1 : 0];
}

}  // namespace pngr::scene
