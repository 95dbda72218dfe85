// A region's passes, found by reading a source's paths step by step. Definitions: docs/regions.md.
#pragma once
#include "source/source.h"

namespace pngr::source {

// Nodes of one graph.
class NodeSet {
 public:
  explicit NodeSet(NodeRange range) : first_(range.first), bits_(range.size()) {}

  [[nodiscard]] bool holds(NodeId node) const { return bits_[node - first_]; }
  // Says whether the node is new.
  bool add(NodeId node) {
    if (holds(node)) return false;
    bits_[node - first_] = true;
    return true;
  }

 private:
  NodeId first_;
  std::vector<bool> bits_;
};

struct PlainPass {
  PathId path = 0;
  Interval bases;     // in the path's coordinates
  PathCursor cursor;  // at or before its first step
  Interval steps;     // counted from the path's first
};

struct PassQuery {
  PathInfo name;   // of the queried path, in all its fragments
  Interval bases;  // with the context
  unsigned threads = 1;
};

// By path, then by start. Reads every path of the components that the anchors are in.
[[nodiscard]] std::vector<PlainPass> find_plain_passes(const Source& graph, const PassQuery& query);

template <class Visit>
void for_each_step(const Source& graph, const PlainPass& pass, const Visit& visit) {
  std::array<Handle, 256> steps{};
  for (PathCursor cursor = pass.cursor; cursor.steps < pass.steps.end;) {
    const bool inside = cursor.steps >= pass.steps.start;
    const u64 wanted = std::min<u64>(steps.size(), (inside ? pass.steps.end : pass.steps.start) - cursor.steps);
    const size_t count = graph.read_steps(cursor, std::span(steps).first(wanted));
    if (count == 0) return;
    for (const Handle step : std::span(steps).first(inside ? count : 0)) visit(step);
  }
}

}  // namespace pngr::source
