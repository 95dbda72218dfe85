// A scene as the text of an SVG file.
#pragma once
#include "scene/scene.h"

namespace pngr::scene {

// Every name is escaped, and what XML cannot hold is replaced. Rows and patterns carry their names as tool tips.
[[nodiscard]] std::string svg_text(const Scene& scene, bool dark);

}  // namespace pngr::scene
