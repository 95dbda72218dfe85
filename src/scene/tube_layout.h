// Where the columns, nodes and tubes of a tube map lie. The tubes rest around y = 0.
#pragma once
#include "scene/tube_graph.h"

namespace pngr::scene {

inline constexpr float kNodeHeading = 15;  // above a node's tubes, for its bases

struct TubeLayout {
  struct Lane {
    u32 first_column = 0;
    std::vector<float> tops;  // in each column that the tube crosses
    float thickness = 0;
  };
  struct Column {
    float x = 0;
    float width = 0;
  };

  std::vector<Column> columns;
  std::vector<Box> nodes;
  std::vector<Lane> lanes;  // for each tube
  float top = 0;
  float bottom = 0;
};

// The width below which columns are narrower than one base.
[[nodiscard]] float least_tube_width(const TubeGraph& graph) noexcept;
[[nodiscard]] float spelled_width(u64 bases) noexcept;
// Among tubes that weigh `total` together.
[[nodiscard]] float tube_thickness(u64 weight, u64 total) noexcept;
// `scale` makes the tubes thicker or thinner.
[[nodiscard]] TubeLayout lay_out_tubes(const TubeGraph& graph, Interval view, Box plot, float scale);

}  // namespace pngr::scene
