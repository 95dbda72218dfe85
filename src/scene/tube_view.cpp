// The tube map: nodes as boxes, and a tube for each way through them, as thick as the haplotypes that take it.
#include <cmath>

#include "scene/tube_layout.h"
#include "scene/words.h"

namespace pngr::scene {
namespace {

constexpr size_t kMostLegibleTubes = 120;
constexpr size_t kMostTubeCells = 400'000;  // tubes times columns
constexpr float kKeyLine = 16;

class TubeView {
 public:
  TubeView(const Drawing& drawing, TubeGraph graph);
  Scene draw();

 private:
  [[nodiscard]] std::vector<LegendEntry> legend() const;
  [[nodiscard]] std::string census() const;
  [[nodiscard]] Target node_target(const TubeNode& node, std::span<const u32> walks) const;
  [[nodiscard]] Target tube_target(const Tube& tube, size_t rank) const;
  void draw_node(const TubeNode& node, Box box);
  void draw_node_heading(const TubeNode& node, Box box);
  void draw_tube(size_t tube, float axis);
  float draw_key(float y);

  const Drawing* drawing_;
  TubeGraph graph_;
  Scene scene_;
  TubeLayout layout_;
  std::vector<u32> by_weight_;
  std::vector<Color> colors_;
};

TubeView::TubeView(const Drawing& drawing, TubeGraph graph)
    : drawing_(&drawing),
      graph_(std::move(graph)),
      scene_(drawing.blank(Level::tubes)),
      layout_(lay_out_tubes(graph_, scene_.bases, scene_.plot, drawing.options.tube_scale)),
      by_weight_(graph_.by_weight()),
      colors_(graph_.tubes.size(), Color::plain_tube) {
  const bool highlighting = std::ranges::count(drawing.highlighted, true) > 0;
  size_t used = 0;
  for (const u32 tube : by_weight_) {
    const bool lit = std::ranges::any_of(graph_.tubes[tube].walks, [&](u32 walk) { return drawing.highlighted[walk]; });
    if (highlighting ? lit : tube != 0 && used < kCategories) {
      colors_[tube] = nth(Color::category, used++ % kCategories);
    } else if (tube == 0) {
      colors_[tube] = Color::reference_tube;
    }
  }
  scene_.knots.clear();
  for (size_t node = 0; node < graph_.nodes.size() && graph_.nodes[node].on_reference; ++node) {
    const Interval bases = graph_.nodes[node].bases.clipped(scene_.bases);
    scene_.knots.push_back({bases.start, layout_.nodes[node].x});
    scene_.knots.push_back({bases.end, layout_.nodes[node].right()});
  }
}

std::vector<LegendEntry> TubeView::legend() const {
  std::vector<LegendEntry> entries{{Color::node, "Reference node"}};
  const auto add_if = [&](const auto& test, Color color, std::string words) {
    if (std::ranges::any_of(graph_.nodes, test)) entries.push_back({color, std::move(words)});
  };
  add_if([](const TubeNode& node) { return !node.on_reference; }, Color::other_node, "Other allele");
  add_if(&TubeNode::inverted, Color::inversion, "Inverted");
  add_if(&TubeNode::loop, Color::duplication, "Loop: a node visited again");
  return entries;
}

// In a repeat a haplotype passes once for each copy, and the key counts those.
std::string TubeView::census() const {
  std::string words = drawing_->census(graph_.tubes.size() - 1);
  if (drawing_->locus.anonymous()) return words;
  std::vector<u32> walks;
  for (const Tube& tube : graph_.tubes) walks.insert(walks.end(), tube.walks.begin(), tube.walks.end());
  if (walks.size() > drawing_->count(walks)) words += text(" pass {} times,", with_commas(walks.size()));
  return text("{} in {}", words, counted(graph_.tubes.size(), "pattern"));
}

Target TubeView::node_target(const TubeNode& node, std::span<const u32> walks) const {
  const Locus& locus = drawing_->locus;
  const std::string id = std::to_string(locus.nodes.ids[node.steps[0] >> 1]);
  Target target{TargetKind::node, node.steps.size() == 1
                                      ? "Node " + id
                                      : text("{} from node {}", counted(node.steps.size(), "node"), id)};
  target.facts = {{"Length", with_commas(node.length) + " bp"},
                  {node.on_reference ? "Position" : "In place of", region_text(locus.name, node.bases)},
                  {"Carriers", with_commas(drawing_->count(walks))}};
  if (node.inverted) target.facts.emplace_back("Direction", "inverted");
  if (node.varies) target.facts.emplace_back("Note", kVariesNote);
  if (node.loop) target.facts.emplace_back("Loop", "visited before");
  target.bases = node.bases;
  target.carriers = drawing_->carriers(walks);
  target.sequence = locus.sequence(node.steps);
  return target;
}

Target TubeView::tube_target(const Tube& tube, size_t rank) const {
  const bool anonymous = drawing_->locus.anonymous();
  Target target{TargetKind::pattern, tube.is_reference ? "As the reference" : text("Pattern {}", rank)};
  target.facts = {{anonymous ? "Traversals" : "Haplotypes", with_commas(drawing_->count(tube.walks))},
                  {"Differences", with_commas(tube.variants.size())}};
  target.bases = tube.walks.empty() ? scene_.bases : drawing_->extent(tube.walks[0]);
  target.carriers = drawing_->carriers(tube.walks);
  for (const u32 walk : tube.walks) {
    if (!anonymous) target.places.push_back({drawing_->locus.walks[walk].contig, drawing_->locus.walks[walk].bases});
  }
  return target;
}

void TubeView::draw_node(const TubeNode& node, Box box) {
  scene_.rectangle(box, node.on_reference ? Color::node : Color::other_node);
  scene_.path(ShapeKind::outline, box,
              text("M{:.1f} {:.1f}h{:.1f}v{:.1f}H{:.1f}Z", box.x, box.y, box.width, box.height, box.x), Color::rule);
  if (node.inverted || node.loop) {
    scene_.arrow({box.x, box.y - 5, box.width, 5}, node.inverted,
                 node.inverted ? Color::inversion : Color::duplication);
  }
}

void TubeView::draw_node_heading(const TubeNode& node, Box box) {
  const Interval shown = node.bases.clipped(scene_.bases);
  const u64 count = node.on_reference ? shown.length() : node.length;
  const float middle = box.y + (kNodeHeading / 2);
  if (drawing_->options.bases && spelled_width(count) <= box.width + 0.01F) {
    const std::string letters =
        drawing_->locus.sequence(node.steps)
            .substr(node.on_reference ? static_cast<size_t>(shown.start - node.bases.start) : 0);
    for (size_t at = 0; at < count; ++at) {
      const float x = box.x + (box.width * (static_cast<float>(at) + 0.5F) / static_cast<float>(count));
      scene_.label(x, middle, letters.substr(at, 1), {10, Color::ink, Anchor::middle, !node.on_reference});
    }
    return;
  }
  for (const std::string& words : {length_text(node.length), std::to_string(node.length)}) {
    if (text_width(words, 9) + 1 > box.width) continue;
    return scene_.label(box.x + (box.width / 2), middle, words, {9, Color::muted, Anchor::middle});
  }
}

// Along the upper edge to the right, and back along the lower one.
void TubeView::draw_tube(size_t tube, float axis) {
  const TubeLayout::Lane& lane = layout_.lanes[tube];
  if (lane.tops.empty()) return;
  std::vector<Box> runs;
  for (size_t at = 0; at < lane.tops.size(); ++at) {
    const TubeLayout::Column column = layout_.columns[lane.first_column + at];
    if (at == 0 || lane.tops[at] != lane.tops[at - 1])
      runs.push_back({column.x, axis + lane.tops[at], 0, lane.thickness});
    runs.back().width = column.x + column.width - runs.back().x;
  }
  const auto curve = [](float x, float y, float to_x, float to_y) {
    return text("C{0:.1f} {1:.1f} {0:.1f} {3:.1f} {2:.1f} {3:.1f}", (x + to_x) / 2, y, to_x, to_y);
  };
  std::string data = text("M{:.1f} {:.1f}", runs[0].x, runs[0].y);
  for (size_t at = 0; at < runs.size(); ++at) {
    data += text("H{:.1f}", runs[at].right());
    if (at + 1 < runs.size()) data += curve(runs[at].right(), runs[at].y, runs[at + 1].x, runs[at + 1].y);
  }
  data += text("V{:.1f}", runs.back().bottom());
  for (size_t at = runs.size(); at-- > 0;) {
    data += text("H{:.1f}", runs[at].x);
    if (at > 0) data += curve(runs[at].x, runs[at].bottom(), runs[at - 1].right(), runs[at - 1].bottom());
  }
  const Box bounds{scene_.plot.x, axis + layout_.top, scene_.plot.width, layout_.bottom - layout_.top};
  scene_.path(ShapeKind::filled_path, bounds, data + 'Z', colors_[tube]);
}

float TubeView::draw_key(float y) {
  for (size_t rank = 0; rank < by_weight_.size(); ++rank, y += kKeyLine) {
    const Tube& tube = graph_.tubes[by_weight_[rank]];
    Target target = tube_target(tube, rank);
    std::string names;
    for (size_t at = 0; at < target.carriers.size() && text_width(names, 10) < scene_.plot.width; ++at) {
      names += (at == 0 ? "" : ", ") + drawing_->haplotypes[target.carriers[at]].name;
    }
    const float middle = y + (kKeyLine / 2);
    const bool short_title = tube.is_reference && (drawing_->options.narrow() || tube.walks.empty());
    draw_gutter_label(scene_, middle, short_title ? "Reference" : target.title, {.size = 10});
    scene_.rectangle({scene_.plot.x, middle - 4, 18, 8}, colors_[by_weight_[rank]]);
    if (tube.weight != 0)
      scene_.label(scene_.plot.x + 66, middle, "×" + with_commas(tube.weight), {10, Color::ink, Anchor::end, true});
    scene_.label(scene_.plot.x + 74, middle, fitted(names, 10, scene_.plot.width - 74), {10, Color::muted});
    scene_.target({0, y, scene_.width, kKeyLine}, std::move(target));
  }
  return y;
}

Scene TubeView::draw() {
  scene_.header_height =
      draw_header(scene_, census() + " · tubes are as thick as they are common", legend(), drawing_->genes);
  const float axis = std::round(scene_.header_height + 14 - layout_.top);
  std::vector<std::vector<u32>> walks(graph_.nodes.size());
  for (const Tube& tube : graph_.tubes) {
    for (const u32 node : tube.nodes) walks[node].insert(walks[node].end(), tube.walks.begin(), tube.walks.end());
  }
  for (size_t node = 0; node < graph_.nodes.size(); ++node) {
    layout_.nodes[node].y += axis;
    draw_node(graph_.nodes[node], layout_.nodes[node]);
  }
  // Rare tubes are thin, so they go on top.
  for (const u32 tube : by_weight_) draw_tube(tube, axis);
  for (size_t node = 0; node < graph_.nodes.size(); ++node) {
    draw_node_heading(graph_.nodes[node], layout_.nodes[node]);
    scene_.target(layout_.nodes[node], node_target(graph_.nodes[node], walks[node]));
  }
  draw_gutter_label(scene_, axis, "Graph");
  draw_tile_borders(drawing_->locus, true, scene_.header_height, axis + layout_.bottom, scene_);
  drawing_->finish(scene_, draw_key(std::round(axis + layout_.bottom + 8)));
  return std::move(scene_);
}

}  // namespace

std::optional<Scene> draw_tubes(const Drawing& drawing, bool only_if_legible) {
  TubeGraph graph = build_tube_graph(drawing);
  const float width = blank_scene(Level::tubes, "", drawing.locus.bases, drawing.options).plot.width;
  if (graph.tubes[0].nodes.empty() || graph.tubes.size() > kMostTubeCells / graph.columns) return std::nullopt;
  if (only_if_legible && (graph.tubes.size() > kMostLegibleTubes || least_tube_width(graph) > width))
    return std::nullopt;
  return TubeView(drawing, std::move(graph)).draw();
}

}  // namespace pngr::scene
