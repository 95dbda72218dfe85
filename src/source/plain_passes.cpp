#include "source/plain_passes.h"

#include "io/parallel.h"
#include "region/passes.h"

namespace pngr::source {
namespace {

struct Marks {
  NodeSet anchors;
  NodeSet backbone;  // the nodes of the queried path
  std::vector<NodeId> seeds;
};

Marks mark_queried_path(const Source& graph, const PassQuery& query) {
  Marks marks{NodeSet(graph.node_range()), NodeSet(graph.node_range()), {}};
  for (PathId path = 0; path < graph.paths().size(); ++path) {
    if (!graph.paths()[path].same_name(query.name)) continue;
    u64 at = graph.paths()[path].start;
    for_each_step(graph, path, [&](Handle step) {
      const NodeId node = node_of(step);
      const Interval bases{at, at + graph.length(node)};
      at = bases.end;
      marks.backbone.add(node);
      if (bases.overlaps(query.bases) && marks.anchors.add(node)) marks.seeds.push_back(node);
    });
  }
  return marks;
}

NodeSet components_of(const Source& graph, std::vector<NodeId> open) {
  NodeSet reached(graph.node_range());
  for (const NodeId node : open) reached.add(node);
  std::vector<Handle> neighbours;
  while (!open.empty()) {
    neighbours.clear();
    for (const bool reverse : {false, true}) graph.append_successors(handle_of(open.back(), reverse), neighbours);
    open.pop_back();
    for (const Handle next : neighbours) {
      if (reached.add(node_of(next))) open.push_back(node_of(next));
    }
  }
  return reached;
}

std::vector<PlainPass> passes_of(const Source& graph, PathId path, const Marks& marks) {
  std::vector<PlainPass> passes;
  std::array<Handle, 256> steps{};
  u64 at = graph.paths()[path].start;
  u64 stray = 0;
  for (PathCursor cursor = graph.path_start(path); cursor.handle != kPathEnd;) {
    const PathCursor before = cursor;
    u64 number = cursor.steps;
    for (const Handle step : std::span(steps).first(graph.read_steps(cursor, steps))) {
      const u32 length = graph.length(node_of(step));
      if (marks.anchors.holds(node_of(step))) {
        if (passes.empty() || at - passes.back().bases.end > region::kMaxGap || stray > region::kMaxStray) {
          passes.push_back({path, {at, at}, before, {number, number}});
        }
        passes.back().bases.end = at + length;
        passes.back().steps.end = number + 1;
        stray = 0;
      } else if (marks.backbone.holds(node_of(step))) {
        stray += length;
      }
      at += length;
      ++number;
    }
  }
  return passes;
}

}  // namespace

std::vector<PlainPass> find_plain_passes(const Source& graph, const PassQuery& query) {
  const Marks marks = mark_queried_path(graph, query);
  const NodeSet components = components_of(graph, marks.seeds);
  std::vector<std::vector<PlainPass>> each(graph.paths().size());
  io::parallel_for(each.size(), query.threads, [&](size_t index, unsigned) {
    const auto path = static_cast<PathId>(index);
    const Handle first = graph.path_start(path).handle;
    if (first != kPathEnd && components.holds(node_of(first))) each[path] = passes_of(graph, path, marks);
  });
  std::vector<PlainPass> passes;
  for (const std::vector<PlainPass>& own : each) passes.insert(passes.end(), own.begin(), own.end());
  return passes;
}

}  // namespace pngr::source
