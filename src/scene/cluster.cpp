#include "scene/cluster.h"

#include <numeric>

namespace pngr::scene {
namespace {

constexpr size_t kMostFeatures = 768;
constexpr int kDeepest = 48;
constexpr int kRefinements = 2;

// How much a feature tells items apart.
double spread(u32 count, size_t items, float weight) {
  return static_cast<double>(weight) * count * static_cast<double>(items - std::min<size_t>(count, items));
}

class Splitter {
 public:
  Splitter(std::span<const std::vector<u32>> items, std::span<const float> weights);
  void order(std::span<u32> group, int depth);

 private:
  [[nodiscard]] std::vector<u32> counts(std::span<const u32> group) const;
  [[nodiscard]] size_t refine(std::span<u32> group, size_t cut, const std::vector<u32>& totals) const;
  template <class Test>
  static size_t split(std::span<u32> group, const Test& goes_first) {
    return static_cast<size_t>(std::stable_partition(group.begin(), group.end(), goes_first) - group.begin());
  }

  std::vector<std::vector<u16>> items_;
  std::vector<float> weights_;
};

// Keeps the most telling features only; the rest would cost time and hardly change the order.
Splitter::Splitter(std::span<const std::vector<u32>> items, std::span<const float> weights) : items_(items.size()) {
  std::vector<u32> totals(weights.size());
  for (const auto& item : items) {
    for (const u32 feature : item) ++totals[feature];
  }
  std::vector<u32> ranked(weights.size());
  std::iota(ranked.begin(), ranked.end(), 0);
  std::ranges::stable_sort(ranked, std::greater(),
                           [&](u32 id) { return spread(totals[id], items.size(), weights[id]); });
  std::vector<u16> kept(weights.size(), kMostFeatures);
  for (const u32 id : std::span(ranked).first(std::min(ranked.size(), kMostFeatures))) {
    kept[id] = static_cast<u16>(weights_.size());
    weights_.push_back(weights[id]);
  }
  for (size_t item = 0; item < items.size(); ++item) {
    for (const u32 feature : items[item]) {
      if (kept[feature] != kMostFeatures) items_[item].push_back(kept[feature]);
    }
  }
}

std::vector<u32> Splitter::counts(std::span<const u32> group) const {
  std::vector<u32> found(weights_.size());
  for (const u32 item : group) {
    for (const u16 feature : items_[item]) ++found[feature];
  }
  return found;
}

// Moves each item to the side whose mean is nearer, and returns the new cut.
size_t Splitter::refine(std::span<u32> group, size_t cut, const std::vector<u32>& totals) const {
  const std::vector<u32> first = counts(group.first(cut));
  std::vector<double> pull(weights_.size());
  double threshold = 0;
  for (size_t feature = 0; feature < pull.size(); ++feature) {
    const double one = first[feature] / static_cast<double>(cut);
    const double other = (totals[feature] - first[feature]) / static_cast<double>(group.size() - cut);
    pull[feature] = weights_[feature] * (one - other);
    threshold += pull[feature] * (one + other) / 2;
  }
  return split(group, [&](u32 item) {
    double sum = 0;
    for (const u16 feature : items_[item]) sum += pull[feature];
    return sum >= threshold;
  });
}

void Splitter::order(std::span<u32> group, int depth) {
  if (group.size() < 2 || depth == kDeepest || weights_.empty()) return;
  const std::vector<u32> totals = counts(group);
  const auto telling = [&](size_t feature) { return spread(totals[feature], group.size(), weights_[feature]); };
  size_t seed = 0;
  for (size_t feature = 1; feature < totals.size(); ++feature) seed = telling(feature) > telling(seed) ? feature : seed;
  size_t cut = split(group, [&](u32 item) { return std::ranges::find(items_[item], seed) == items_[item].end(); });
  for (int round = 0; round <= kRefinements; ++round) {
    if (cut == 0 || cut == group.size()) return;
    if (round < kRefinements) cut = refine(group, cut, totals);
  }
  order(group.first(cut), depth + 1);
  order(group.subspan(cut), depth + 1);
}

}  // namespace

std::vector<u32> order_by_similarity(std::span<const std::vector<u32>> items, std::span<const float> weights) {
  std::vector<u32> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  Splitter(items, weights).order(order, 0);
  return order;
}

}  // namespace pngr::scene
