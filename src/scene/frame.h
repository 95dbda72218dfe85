// What every drawing has: a title, a legend, a ruler and genes.
#pragma once
#include <optional>

#include "format/genes.h"
#include "scene/options.h"

namespace pngr::scene {

inline constexpr float kMargin = 12;

struct LegendEntry {
  Color color;
  std::string words;
  std::optional<Color> alternate;  // for things that take two colours in turn
};

// An empty scene of `bases`, spread evenly over its plot, with room for names on the left.
[[nodiscard]] Scene blank_scene(Level level, const std::string& name, Interval bases, const Options& options);

// Draws all four against the scene's knots, and returns the height that they take.
[[nodiscard]] float draw_header(Scene& scene, const std::string& subtitle, std::span<const LegendEntry> legend,
                                std::span<const format::Gene> genes);
[[nodiscard]] float draw_ruler(Scene& scene, float y);

// Text to the left of the plot, cut to fit.
void draw_gutter_label(Scene& scene, float middle, std::string_view words, Font font = {.color = Color::muted});
// A sentence in place of a drawing. Returns the y below it.
[[nodiscard]] float draw_notice(Scene& scene, float y, const std::string& words);
// Sets the height, for a drawing that ends at `y`.
void end_scene(Scene& scene, float y);

}  // namespace pngr::scene
