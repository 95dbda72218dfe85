// How to draw a region. docs/viewer.md describes the control behind each field.
#pragma once
#include "region/passes.h"
#include "scene/attributes.h"
#include "scene/scene.h"

namespace pngr::scene {

enum class Order : u8 { similarity, name, length };
enum class RowSize : u8 { automatic, named, compact };

inline constexpr float kLeastWidth = 280;
inline constexpr float kMostWidth = 20'000;

struct Options {
  Level level = Level::automatic;
  float width = 1100;
  float height = 0;  // the room that compact rows should fit; 0 for a figure
  Order order = Order::similarity;
  RowSize row_size = RowSize::automatic;
  // Both hold parts of names, or values of the grouping attribute, with commas or spaces between them.
  std::string filter;
  std::string highlight;
  region::PassOptions passes;  // of format 2; its `samples` always keep the reference
  Attributes attributes;
  std::string group_by;                 // a column of `attributes`; empty for the first
  float tube_scale = 1;                 // of their thickness
  bool bases = true;                    // spell out sequences where they fit
  bool join_chains = true;              // draw unbranched reference nodes as one box,
  std::vector<NodeId> expanded_chains;  // but for the chains that start with these
  bool members = false;                 // read who is behind the traversals of format 1
  bool dark = false;                    // of a figure; a scene has both themes

  [[nodiscard]] bool narrow() const noexcept { return width < 640; }
};

}  // namespace pngr::scene
