// Picks the nodes that lie within some bases of a stretch of the reference: those of a tile when writing, and those of
// a result when reading. Rules: docs/format-1.md, "Node selection".
#pragma once
#include "format1/traversals.h"

namespace pngr::format1 {

// A shortest-path search over node sides, each named by the handle that leaves through it. Reuse one to keep its
// memory. A `Graph` numbers its nodes densely, and may do so as it meets them:
//   u32 length(Side)
//   void for_each_successor(Side, visit)   calls visit(Side) for each handle that can follow
class NodeSelection {
 public:
  // `context` is at most kMaxContext.
  void begin(Interval bases, u32 context) {
    bases_ = bases;
    context_ = context;
    distances_.clear();
    waiting_.clear();
  }

  // A step of the reference that occupies `occupied`, which overlaps the stretch.
  void seed(Side step, Interval occupied) {
    reach(step ^ 1, bases_.start - std::min(bases_.start, occupied.start));
    reach(step, occupied.end - 1 - std::min(occupied.end - 1, bases_.end));
  }

  // A side waits again whenever its distance shrinks, which can happen at most `context` times.
  template <class Graph>
  void spread(Graph& graph) {
    for (size_t next = 0; next < waiting_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows meanwhile
      const auto [side, distance] = waiting_[next];
      if (distance != distances_[side]) continue;
      if (const u64 across = u64{distance} + graph.length(side) - 1; across <= context_) reach(side ^ 1, across);
      if (distance < context_) graph.for_each_successor(side, [&](Side to) { reach(to ^ 1, distance + 1U); });
    }
  }

  [[nodiscard]] bool selected(u32 node) const noexcept {
    const size_t side = size_t{2} * node;
    return side < distances_.size() && (distances_[side] != kFar || distances_[side + 1] != kFar);
  }

 private:
  static constexpr u8 kFar = UINT8_MAX;

  // A seed counts however far it is, though nothing can be reached from beyond the context.
  void reach(Side side, u64 distance) {
    if (side >= distances_.size()) distances_.resize((size_t{2} * side) + 2, kFar);
    const auto near = static_cast<u8>(std::min<u64>(distance, context_ + 1));
    if (near >= distances_[side]) return;
    distances_[side] = near;
    waiting_.emplace_back(side, near);
  }

  Interval bases_;
  u32 context_ = 0;
  std::vector<u8> distances_;
  std::vector<std::pair<Side, u8>> waiting_;
};

}  // namespace pngr::format1
