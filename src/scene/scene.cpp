#include "scene/scene.h"

#include <array>

#include "base/fail.h"

namespace pngr::scene {
namespace {

constexpr std::array<std::string_view, 7> kLevelNames{"auto", "tubes",   "rows",    "lengths",
                                                      "bins", "summary", "overview"};

}  // namespace

std::string_view level_name(Level level) noexcept { return kLevelNames[static_cast<size_t>(level)]; }

Level level_named(std::string_view name) {
  const auto found = static_cast<size_t>(std::ranges::find(kLevelNames, name) - kLevelNames.begin());
  if (found == kLevelNames.size()) {
    fail(ErrorKind::usage, "'{}' is no drawing; choose auto, tubes, rows, lengths, bins or summary", name);
  }
  return static_cast<Level>(found);
}

void Scene::path(ShapeKind kind, Box bounds, std::string data, Color color) {
  shapes.push_back({bounds, static_cast<u32>(texts.size()), kind, color});
  texts.push_back(std::move(data));
}

void Scene::arrow(Box box, bool leftwards, Color color) {
  const float point = std::min(box.height / 2, box.width);
  if (point < 2) return rectangle(box, color);
  const float tail = leftwards ? box.right() : box.x;
  const float tip = leftwards ? box.x : box.right();
  const float neck = leftwards ? tip + point : tip - point;
  path(ShapeKind::filled_path, box,
       text("M{0:.1f} {1:.1f}H{2:.1f}L{3:.1f} {4:.1f}L{2:.1f} {5:.1f}H{0:.1f}Z", tail, box.y, neck, tip, box.middle(),
            box.bottom()),
       color);
}

void Scene::label(float x, float middle, std::string words, Font font) {
  if (words.empty()) return;
  const Box box{x, middle - (font.size / 2), 0, font.size};
  shapes.push_back({box, static_cast<u32>(texts.size()), ShapeKind::text, font.color, font.anchor, font.bold});
  texts.push_back(std::move(words));
}

void Scene::target(Box box, Target details) {
  hits.push_back({box, static_cast<u32>(targets.size())});
  targets.push_back(std::move(details));
}

float Scene::x_of(u64 base) const noexcept {
  const auto after = std::ranges::upper_bound(knots, base, {}, &Knot::base);
  if (after == knots.begin()) return knots.front().x;
  if (after == knots.end()) return knots.back().x;
  const Knot& before = after[-1];
  const double share = static_cast<double>(base - before.base) / static_cast<double>(after->base - before.base);
  return before.x + static_cast<float>(share * (after->x - before.x));
}

Box Scene::box_of(Interval stretch, float y, float box_height, float least) const noexcept {
  const float left = x_of(stretch.start);
  const float span = x_of(stretch.end) - left;
  if (span >= least) return {left, y, span, box_height};
  return {left - ((least - span) / 2), y, least, box_height};
}

}  // namespace pngr::scene
