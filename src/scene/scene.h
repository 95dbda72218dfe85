// A picture as a flat list of shapes, with what can be clicked. SVG and the browser's canvas both paint this.
// Lengths are CSS pixels from the top left.
#pragma once
#include <string>

#include "scene/palette.h"

namespace pngr::scene {

enum class Level : u8 { automatic, tubes, rows, lengths, bins, summary, overview };

[[nodiscard]] std::string_view level_name(Level level) noexcept;
[[nodiscard]] Level level_named(std::string_view name);  // a `usage` error for any other name

struct Box {
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;

  [[nodiscard]] float right() const noexcept { return x + width; }
  [[nodiscard]] float bottom() const noexcept { return y + height; }
  [[nodiscard]] float middle() const noexcept { return y + (height / 2); }
};

enum class ShapeKind : u8 { rectangle, filled_path, outline, text };
enum class Anchor : u8 { start, middle, end };

// JavaScript reads these as six 32-bit words each.
struct Shape {
  Box box;       // a path's bounds; for text, its anchor, top and font size
  u32 text = 0;  // in `Scene::texts`: the words, or SVG path data
  ShapeKind kind = ShapeKind::rectangle;
  Color color = Color::ink;
  Anchor anchor = Anchor::start;
  bool bold = false;
};
static_assert(sizeof(Shape) == 24);

enum class TargetKind : u8 { gene, haplotype, pattern, site, node, bin };

// A stretch of a haplotype's contig.
struct Place {
  std::string name;
  Interval bases;
};

// What an inspector shows.
struct Target {
  TargetKind kind = TargetKind::gene;
  std::string title;
  std::vector<std::pair<std::string, std::string>> facts;
  Interval bases;             // on the reference
  std::vector<u32> carriers;  // in `Scene::haplotypes`, ascending
  std::vector<Place> places;  // of a haplotype
  std::string sequence;       // of a node or an allele
};

// A later hit lies over an earlier one. A site counts over a row only if the row is among its carriers.
struct Hit {
  Box box;
  u32 target = 0;
};
static_assert(sizeof(Hit) == 20);

struct SceneHaplotype {
  std::string name;
  std::string group;
};

// Between two knots, coordinates are spread evenly.
struct Knot {
  u64 base = 0;
  float x = 0;
};

struct Font {
  float size = 11;
  Color color = Color::ink;
  Anchor anchor = Anchor::start;
  bool bold = false;
};

struct Scene {
  Level level = Level::rows;
  std::string name;  // of the reference's contig
  Interval bases;
  std::string title;
  std::string description;  // a sentence for those who cannot see the picture
  float width = 0;
  float height = 0;
  Box plot;                 // what moves when the view is panned
  float header_height = 0;  // what stays when the rest is scrolled
  std::vector<Knot> knots;
  std::vector<Shape> shapes;
  std::vector<std::string> texts;
  std::vector<Target> targets;
  std::vector<Hit> hits;
  std::vector<SceneHaplotype> haplotypes;

  void rectangle(Box box, Color color) { shapes.push_back({.box = box, .color = color}); }
  void path(ShapeKind kind, Box bounds, std::string data, Color color);
  // A box whose leading end is a point.
  void arrow(Box box, bool leftwards, Color color);
  void label(float x, float middle, std::string words, Font font);
  void target(Box box, Target details);

  // Clamped to the first and the last knot.
  [[nodiscard]] float x_of(u64 base) const noexcept;
  // At least `least` wide.
  [[nodiscard]] Box box_of(Interval stretch, float y, float box_height, float least = 1) const noexcept;
};

}  // namespace pngr::scene
