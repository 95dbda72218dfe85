#include "source/measured_path.h"

#include <utility>

#include "base/fail.h"

namespace pngr::source {

MeasuredPath::MeasuredPath(const Source& graph, const PackedGraph& packed, PathId path, u64 spacing, u64 stop,
                           Progress& progress)
    : graph_(&graph), packed_(&packed), nodes_(graph.node_range()), id_(path) {
  bases_ = {info().start, info().start};
  u64 next_mark = 0;
  u64 reported = bases_.start;
  Position landmark;
  Position at = packed.sequence_start(u64{2} * path);
  for (u64 steps = 1; at.handle != kPathEnd && bases_.end < stop; ++steps) {
    // Brent's cycle test: compare with where the path was at the last power of two.
    if (at == landmark) corrupt("path {} never ends", info().name());
    if (std::has_single_bit(steps)) landmark = at;
    const PlacedStep step = placed(at, bases_.end);
    bases_.end = step.bases.end;
    if (bases_.end > next_mark) {
      marks_.push_back(step);
      next_mark = checked_multiply(ceil_div(bases_.end, spacing), spacing);
      progress.advance(bases_.end - std::exchange(reported, bases_.end));
    }
    at = packed.next(at);
  }
  progress.advance(bases_.end - reported);
}

MeasuredPath::MeasuredPath(const Source& graph, const PackedGraph& packed, PathId path, Bytes saved)
    : graph_(&graph), packed_(&packed), nodes_(graph.node_range()), id_(path) {
  ByteReader in(saved);
  bases_ = {info().start, in.varint()};
  while (!in.done()) {
    const Position position{in.varint(), in.varint()};
    marks_.push_back(placed(position, in.varint()));
  }
  if (!bases_.empty() && (marks_.empty() || marks_[0].bases.start != bases_.start)) {
    corrupt("the cached positions of path {} do not start where it does", info().name());
  }
}

void MeasuredPath::save(ByteWriter& out) const {
  out.varint(bases_.end);
  for (const PlacedStep& mark : marks_) {
    for (const u64 value : {mark.position.handle, mark.position.index, mark.bases.start}) out.varint(value);
  }
}

PlacedStep MeasuredPath::placed(Position position, u64 start) const {
  const NodeId node = node_of(position.handle);
  if (!nodes_.holds(node)) corrupt("path {} leads to node {}, which does not exist", info().name(), node);
  return {position, {start, checked_add(start, graph_->length(node))}};
}

PlacedStep MeasuredPath::step_at(u64 coordinate) const {
  const auto start = [](const PlacedStep& mark) { return mark.bases.start; };
  PlacedStep step = std::ranges::upper_bound(marks_, coordinate, {}, start)[-1];
  while (step.bases.end <= coordinate) step = next(step);
  return step;
}

PlacedStep MeasuredPath::next(const PlacedStep& step) const {
  return placed(packed_->next(step.position), step.bases.end);
}

}  // namespace pngr::source
