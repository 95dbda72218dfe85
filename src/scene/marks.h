// The many small rectangles of a drawing in rows.
#pragma once
#include <array>
#include <cmath>

#include "scene/scene.h"

namespace pngr::scene {

// Joins a rectangle to an equal one right above it. Similar rows are neighbours, so this saves most of them.
class Marks {
 public:
  explicit Marks(size_t columns) : last_(columns) {}

  // Only rectangles of one column are joined.
  void add(size_t column, Box box, Color color) {
    std::vector<Box>& boxes = by_color_[static_cast<size_t>(color)];
    auto& [last_color, last] = last_[column];
    if (last_color == color && last < boxes.size()) {
      Box& above = boxes[last];
      if (above.x == box.x && above.width == box.width && std::abs(above.bottom() - box.y) < 0.01F) {
        above.height = box.bottom() - above.y;
        return;
      }
    }
    last_[column] = {color, boxes.size()};
    boxes.push_back(box);
  }

  // The first colours end up on top: where marks crowd, substitutions are most of them.
  void draw(Scene& scene) const {
    for (size_t color = kColorCount; color-- > 0;) {
      for (const Box box : by_color_[color]) scene.rectangle(box, static_cast<Color>(color));
    }
  }

 private:
  std::array<std::vector<Box>, kColorCount> by_color_;
  std::vector<std::pair<Color, size_t>> last_;
};

}  // namespace pngr::scene
