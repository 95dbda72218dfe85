#include "scene/tube_graph.h"

#include <numeric>
#include <set>

#include "scene/cluster.h"

namespace pngr::scene {
namespace {

class Builder {
 public:
  explicit Builder(const Drawing& drawing);
  TubeGraph build();

 private:
  [[nodiscard]] std::pair<u32, u32> steps_of(u32 walk) const;
  [[nodiscard]] std::set<u32> branch_points() const;
  void add_reference();
  const std::vector<u32>& allele_nodes(u32 id);
  void add_walk(u32 walk);
  void route(Tube& tube, u32 from, u32 to);
  void assign_columns();

  const Drawing* drawing_;
  const Locus* locus_;
  u32 first_;  // the reference's steps in view
  u32 end_;
  std::vector<u32> walks_;  // that are drawn
  std::vector<u32> node_of_step_;
  std::set<Step> reference_steps_;
  std::vector<std::vector<u32>> before_step_;  // the other nodes that lie before each, in order
  std::map<u32, std::vector<u32>> alleles_;
  std::map<std::tuple<u32, u32, u32, std::vector<u32>>, size_t> tube_of_;
  TubeGraph graph_;
};

Builder::Builder(const Drawing& drawing)
    : drawing_(&drawing),
      locus_(&drawing.locus),
      first_(locus_->first_step_past(locus_->bases.start)),
      end_(static_cast<u32>(std::ranges::lower_bound(locus_->starts, locus_->bases.end) - locus_->starts.begin())),
      before_step_(end_ - first_ + 1) {}

// A node on a tile's border goes to the tile on its left, or it would hold every haplotype twice.
std::pair<u32, u32> Builder::steps_of(u32 walk) const {
  const Interval extent = drawing_->extent(walk);
  const u32 from = locus_->first_step_past(extent.start);
  const bool shared =
      locus_->anonymous() && extent.start > locus_->bases.start && from < end_ && locus_->starts[from] < extent.start;
  return {from + (shared ? 1 : 0), std::min(locus_->first_step_past(extent.end - 1) + 1, end_)};
}

// The steps before which a tube leaves or joins the reference.
std::set<u32> Builder::branch_points() const {
  std::set<u32> points;
  for (const u32 walk : walks_) {
    points.insert({steps_of(walk).first, steps_of(walk).second});
    for (const u32 id : drawing_->variants_of(walk)) {
      points.insert({drawing_->alignment.variants[id].from, drawing_->alignment.variants[id].to});
    }
  }
  return points;
}

void Builder::add_reference() {
  const std::set<u32> branches = branch_points();
  const std::vector<NodeId>& expanded = drawing_->options.expanded_chains;
  Tube tube{.is_reference = true};
  bool joining = false;
  for (u32 at = first_; at < end_; ++at) {
    const Step step = locus_->reference[at];
    const bool again = !reference_steps_.insert(step).second;
    const Interval bases = locus_->reference_bases(at);
    const bool chained = at > first_ && !branches.contains(at) && graph_.nodes.back().loop == again &&
                         graph_.nodes.back().bases.end == bases.start;
    if (!chained) {
      const NodeId id = locus_->nodes.ids[step >> 1];
      joining = drawing_->options.join_chains && std::ranges::find(expanded, id) == expanded.end();
    }
    if (!chained || !joining) {
      tube.nodes.push_back(static_cast<u32>(graph_.nodes.size()));
      graph_.nodes.push_back({.bases = bases, .on_reference = true, .loop = again});
    }
    TubeNode& node = graph_.nodes.back();
    node.steps.push_back(step);
    node.bases.end = bases.end;
    node.length = node.bases.length();
    node_of_step_.push_back(tube.nodes.back());
  }
  tube_of_[{0, first_, end_, {}}] = 0;
  graph_.tubes.push_back(std::move(tube));
}

// Alleles that start together share a node if that keeps each of them in order.
const std::vector<u32>& Builder::allele_nodes(u32 id) {
  const auto [known, is_new] = alleles_.try_emplace(id);
  if (!is_new) return known->second;
  const Variant& variant = drawing_->alignment.variants[id];
  const bool inverted = variant.change == Change::inversion;
  const size_t stride = variant.steps.size() > kMostPlainSteps ? variant.steps.size() : 1;
  std::vector<u32>& order = before_step_[std::max(variant.from, first_) - first_];
  std::set<Step> visited;
  auto next = order.begin();
  for (size_t at = 0; at < variant.steps.size(); at += stride) {
    const auto steps = std::span(variant.steps).subspan(at, stride);
    auto node = std::find_if(next, order.end(),
                             [&](u32 other) { return std::ranges::equal(graph_.nodes[other].steps, steps); });
    const bool again = !visited.insert(steps[0]).second || reference_steps_.contains(steps[0]);
    if (node == order.end()) {
      node = order.insert(next, static_cast<u32>(graph_.nodes.size()));
      graph_.nodes.push_back({{steps.begin(), steps.end()},
                              stride == 1 ? locus_->length(steps[0]) : variant.length,
                              variant.bases,
                              false,
                              inverted || (stride == 1 && reference_steps_.contains(steps[0] ^ 1)),
                              stride == 1 ? again : variant.change == Change::duplication,
                              variant.varies});
    }
    known->second.push_back(*node);
    next = node + 1;
  }
  return known->second;
}

void Builder::route(Tube& tube, u32 from, u32 to) {
  u32 step = from;
  const auto follow_reference = [&](u32 until) {
    for (; step < std::min(until, to); ++step) {
      const u32 node = node_of_step_[step - first_];
      if (tube.nodes.empty() || tube.nodes.back() != node) tube.nodes.push_back(node);
    }
  };
  for (const u32 id : tube.variants) {
    const Variant& variant = drawing_->alignment.variants[id];
    follow_reference(variant.from);
    tube.from_left |= tube.nodes.empty() && variant.from <= first_;
    tube.to_right |= variant.to >= end_;
    std::ranges::copy(allele_nodes(id), std::back_inserter(tube.nodes));
    step = std::max(step, variant.to);
  }
  follow_reference(to);
}

void Builder::add_walk(u32 walk) {
  const auto [from, to] = steps_of(walk);
  if (from >= to) return;
  std::vector<u32> variants = drawing_->variants_of(walk);
  const auto [known, is_new] = tube_of_.try_emplace(
      {locus_->walks[walk].tile + (locus_->anonymous() ? 1 : 0), from, to, variants}, graph_.tubes.size());
  if (is_new) route(graph_.tubes.emplace_back(Tube{.variants = std::move(variants)}), from, to);
  graph_.tubes[known->second].walks.push_back(walk);
  graph_.tubes[known->second].weight += locus_->walks[walk].weight;
}

void Builder::assign_columns() {
  std::vector<std::vector<u32>> successors(graph_.nodes.size());
  for (const Tube& tube : graph_.tubes) {
    for (size_t at = 1; at < tube.nodes.size(); ++at) successors[tube.nodes[at - 1]].push_back(tube.nodes[at]);
  }
  u32 floor = 0;  // nothing lies left of the reference's step before it
  const auto place = [&](u32 index) {
    const u32 column = graph_.nodes[index].column = std::max(graph_.nodes[index].column, floor);
    for (const u32 next : successors[index])
      graph_.nodes[next].column = std::max(graph_.nodes[next].column, column + 1);
    graph_.columns = std::max(graph_.columns, column + 1);
  };
  for (u32 step = 0; step < before_step_.size(); ++step) {
    std::ranges::for_each(before_step_[step], place);
    if (step == end_ - first_) break;
    if (step > 0 && node_of_step_[step] == node_of_step_[step - 1]) continue;
    place(node_of_step_[step]);
    floor = graph_.nodes[node_of_step_[step]].column + 1;
  }
}

TubeGraph Builder::build() {
  for (u32 walk = 0; walk < locus_->walks.size(); ++walk) {
    if (drawing_->kept[walk] && !drawing_->extent(walk).empty()) walks_.push_back(walk);
  }
  add_reference();
  for (const u32 walk : walks_) add_walk(walk);
  assign_columns();
  std::vector<std::vector<u32>> features;
  features.reserve(graph_.tubes.size());
  for (const Tube& tube : graph_.tubes) features.push_back(tube.variants);
  std::vector<Tube> ordered;
  for (const u32 at : order_by_similarity(features, drawing_->variant_weights()))
    ordered.push_back(std::move(graph_.tubes[at]));
  std::ranges::stable_partition(ordered, &Tube::is_reference);
  graph_.tubes = std::move(ordered);
  return std::move(graph_);
}

}  // namespace

std::vector<u32> TubeGraph::by_weight() const {
  std::vector<u32> order(tubes.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin() + 1, order.end(),
                   [&](u32 one, u32 other) { return tubes[one].weight > tubes[other].weight; });
  return order;
}

TubeGraph build_tube_graph(const Drawing& drawing) { return Builder(drawing).build(); }

}  // namespace pngr::scene
