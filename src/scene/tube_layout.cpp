#include "scene/tube_layout.h"

#include <cmath>
#include <utility>

namespace pngr::scene {
namespace {

constexpr float kLeastColumn = 11;
constexpr float kLeastGap = 8;
constexpr float kWidestGap = 34;
constexpr float kBundleGap = 9;
constexpr float kNodeFoot = 2;
constexpr float kBaseWidth = 7.5F;
constexpr float kLongestSpelled = 16;
constexpr float kAllTubes = 150;
constexpr float kThickestUnit = 9;
constexpr float kThinnestTube = 1.5F;
constexpr u32 kNoNode = UINT32_MAX;

// The tubes in a column that are in one node, or all that pass the column by.
struct Bundle {
  u32 node;
  std::vector<u32> tubes;
  float height = 0;
  float middle = 0;  // of its tubes at rest

  [[nodiscard]] bool is_node() const noexcept { return node != kNoNode; }
};

std::vector<std::vector<Bundle>> bundle_tubes(const TubeGraph& graph, TubeLayout& layout) {
  std::vector<std::vector<Bundle>> columns(graph.columns);
  for (u32 index = 0; index < graph.tubes.size(); ++index) {
    const Tube& tube = graph.tubes[index];
    u32 column = tube.from_left || tube.nodes.empty() ? 0 : graph.nodes[tube.nodes[0]].column;
    layout.lanes[index].first_column = column;
    const auto pass = [&](u32 node, u32 until) {
      for (; column < until; ++column) {
        std::vector<Bundle>& bundles = columns[column];
        auto bundle = std::ranges::find(bundles, node, &Bundle::node);
        if (bundle == bundles.end()) bundle = bundles.insert(bundle, {node});
        bundle->tubes.push_back(index);
      }
    };
    for (const u32 node : tube.nodes) {
      pass(kNoNode, graph.nodes[node].column);
      pass(node, column + 1);
    }
    if (tube.to_right) pass(kNoNode, graph.columns);
  }
  return columns;
}

// Where the tubes of a column would lie if they were all in one bundle, centred on 0.
std::map<u32, float> resting_tops(std::span<const Bundle> bundles, float tube_gap, const TubeLayout& layout) {
  std::map<u32, float> tops;
  for (const Bundle& bundle : bundles) {
    for (const u32 tube : bundle.tubes) tops[tube] = 0;
  }
  float y = 0;
  for (auto& [tube, top] : tops) top = std::exchange(y, y + layout.lanes[tube].thickness + tube_gap);
  for (auto& entry : tops) entry.second -= y / 2;
  return tops;
}

// Bundles keep the order of their tubes, and the thickest stays where it rests, so that the map bends little.
void stack_column(std::vector<Bundle>& bundles, float tube_gap, TubeLayout& layout) {
  const std::map<u32, float> resting = resting_tops(bundles, tube_gap, layout);
  for (Bundle& bundle : bundles) {
    for (const u32 tube : bundle.tubes) {
      const float thickness = layout.lanes[tube].thickness + tube_gap;
      bundle.height += thickness;
      bundle.middle += thickness * (resting.at(tube) + (thickness / 2));
    }
    bundle.middle /= bundle.height;
  }
  std::ranges::stable_sort(bundles, {}, &Bundle::middle);
  const auto heading = [](const Bundle& bundle) { return bundle.is_node() ? kNodeHeading : 0; };
  const auto thickest = std::ranges::max_element(bundles, {}, &Bundle::height);
  float y = thickest->middle - (thickest->height / 2) - heading(*thickest);
  for (const Bundle& above : std::span(bundles.begin(), thickest)) y -= heading(above) + above.height + kBundleGap;
  layout.top = std::min(layout.top, y);
  for (const Bundle& bundle : bundles) {
    if (bundle.is_node()) layout.nodes[bundle.node] = {0, y, 0, kNodeHeading + bundle.height + kNodeFoot};
    y += heading(bundle);
    for (const u32 tube : bundle.tubes) {
      layout.lanes[tube].tops.push_back(std::round(y * 8) / 8);
      y += layout.lanes[tube].thickness + tube_gap;
    }
    y += kBundleGap;
  }
  layout.bottom = std::max(layout.bottom, y);
}

// For each column, whether a tube moves up or down on its way to the next.
std::vector<bool> bends_of(const TubeLayout& layout) {
  std::vector<bool> bends(layout.columns.size());
  for (const TubeLayout::Lane& lane : layout.lanes) {
    for (size_t at = 1; at < lane.tops.size(); ++at) {
      if (lane.tops[at] != lane.tops[at - 1]) bends[lane.first_column + at - 1] = true;
    }
  }
  return bends;
}

// Columns are as wide as their bases, but short ones get room to be spelled if there is any.
// An allele counts for a small part of the view at most.
void spread_columns(const TubeGraph& graph, Interval view, Box plot, TubeLayout& layout) {
  std::vector<float> bases(graph.columns, 1);
  for (const TubeNode& node : graph.nodes) {
    const u64 shown =
        node.on_reference ? node.bases.clipped(view).length() : std::min(node.length, (view.length() / 8) + 1);
    bases[node.column] = std::max(bases[node.column], static_cast<float>(shown));
  }
  const std::vector<bool> bends = bends_of(layout);
  const auto gaps = static_cast<float>(std::ranges::count(bends, true));
  const auto least_of = [](float length, float spelled) {
    return length <= spelled ? std::max(kLeastColumn, (length * kBaseWidth) + 2) : kLeastColumn;
  };
  const auto least_total = [&](float spelled) {
    float total = 0;
    for (const float length : bases) total += least_of(length, spelled);
    return total;
  };
  float spelled = kLongestSpelled;
  while (spelled > 1 && least_total(spelled) + (gaps * 2 * kLeastGap) > 0.85F * plot.width) spelled /= 2;
  const float squeeze = std::min(1.0F, plot.width / (least_total(spelled) + (gaps * kLeastGap)));
  const float spare = plot.width - least_total(spelled);
  const float gap = squeeze * std::clamp(spare * 0.6F / std::max(gaps, 1.0F), kLeastGap, kWidestGap);
  const auto width_of = [&](float length, float scale) {
    return std::max(least_of(length, spelled) * squeeze, length * scale);
  };
  float scale = 0;
  for (float step = plot.width; step > plot.width * 1e-10F; step /= 2) {
    float total = gaps * gap;
    for (const float length : bases) total += width_of(length, scale + step);
    if (total <= plot.width + 0.01F) scale += step;
  }
  float x = plot.x;
  for (size_t column = 0; column < bases.size(); ++column) {
    layout.columns[column] = {x, width_of(bases[column], scale)};
    x += layout.columns[column].width + (bends[column] ? gap : 0);
  }
}

}  // namespace

float least_tube_width(const TubeGraph& graph) noexcept {
  return static_cast<float>(graph.columns) * (kLeastColumn + kLeastGap);
}

float spelled_width(u64 bases) noexcept { return static_cast<float>(bases) * kBaseWidth; }

float tube_thickness(u64 weight, u64 total) noexcept {
  const float unit = std::min(kAllTubes / static_cast<float>(std::max<u64>(total, 1)), kThickestUnit);
  return std::max(unit * static_cast<float>(weight), kThinnestTube);
}

TubeLayout lay_out_tubes(const TubeGraph& graph, Interval view, Box plot, float scale) {
  TubeLayout layout{std::vector<TubeLayout::Column>(graph.columns), std::vector<Box>(graph.nodes.size()),
                    std::vector<TubeLayout::Lane>(graph.tubes.size())};
  std::vector<std::vector<Bundle>> columns = bundle_tubes(graph, layout);
  u64 heaviest = 1;
  for (const std::vector<Bundle>& bundles : columns) {
    u64 weight = 0;
    for (const Bundle& bundle : bundles) {
      for (const u32 tube : bundle.tubes) weight += graph.tubes[tube].weight;
    }
    heaviest = std::max(heaviest, weight);
  }
  const bool many = graph.tubes.size() > 40;
  for (size_t tube = 0; tube < graph.tubes.size(); ++tube) {
    layout.lanes[tube].thickness = scale * tube_thickness(graph.tubes[tube].weight, heaviest);
  }
  for (std::vector<Bundle>& bundles : columns) stack_column(bundles, many ? 0.5F : 1, layout);
  spread_columns(graph, view, plot, layout);
  for (size_t node = 0; node < graph.nodes.size(); ++node) {
    layout.nodes[node].x = layout.columns[graph.nodes[node].column].x;
    layout.nodes[node].width = layout.columns[graph.nodes[node].column].width;
  }
  return layout;
}

}  // namespace pngr::scene
