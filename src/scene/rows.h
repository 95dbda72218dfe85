// Walks gathered into rows, and the rows ordered, grouped, placed and named.
#pragma once
#include "scene/drawing.h"

namespace pngr::scene {

inline constexpr float kLeastNamedRow = 9;

struct Row {
  std::string label;
  std::vector<u32> walks;  // from left to right
  u64 length = 0;          // in its own bases
  std::vector<u64> rank;   // rows of one rank stay together when they are ordered by similarity
  std::vector<std::pair<std::string, std::string>> facts;
  float y = 0;  // where its bar is drawn
  float height = 0;
};

// A haplotype's passes share a row unless they overlap on the reference. With `join_copies`, those of one contig always
// do. The reference's row comes first.
[[nodiscard]] std::vector<Row> gather_rows(const Drawing& drawing, bool join_copies);

// Orders the rows and sets their `y` and `height`, from `y` down. Draws names and groups, and adds a target for each
// row. The reference's row ends the scene's header. Returns the y below the last row.
[[nodiscard]] float place_rows(const Drawing& drawing, std::vector<Row>& rows, float y, Scene& scene);

// `Drawing::census`, and the number of rows if some haplotypes have several.
[[nodiscard]] std::string census_of(const Drawing& drawing, std::span<const Row> rows);

// The colour of a row where it agrees with the reference.
[[nodiscard]] Color row_color(const Drawing& drawing, const Row& row);

}  // namespace pngr::scene
