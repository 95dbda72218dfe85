// A path of the source with coordinates: its length, and marks from which any stretch of it can be read.
#pragma once
#include "base/bytes.h"
#include "base/progress.h"
#include "source/packed_graph.h"
#include "source/source.h"

namespace pngr::source {

// A step of a path, and the bases that it occupies.
struct PlacedStep {
  Position position;
  Interval bases;
};

class MeasuredPath {
 public:
  // Walks the path up to its end or coordinate `stop`, and reports each base to `progress`. Reading is fastest from the
  // multiples of `spacing`. Both graphs must outlive this object.
  MeasuredPath(const Source& graph, const PackedGraph& packed, PathId path, u64 spacing, u64 stop, Progress& progress);
  // From what `save` wrote.
  MeasuredPath(const Source& graph, const PackedGraph& packed, PathId path, Bytes saved);

  void save(ByteWriter& out) const;

  [[nodiscard]] PathId id() const noexcept { return id_; }
  [[nodiscard]] const PathInfo& info() const { return graph_->paths()[id_]; }
  [[nodiscard]] Interval bases() const noexcept { return bases_; }  // that were walked

  // The step that covers a coordinate in `bases()`.
  [[nodiscard]] PlacedStep step_at(u64 coordinate) const;
  // The step after one that ends before `bases()` does.
  [[nodiscard]] PlacedStep next(const PlacedStep& step) const;

 private:
  [[nodiscard]] PlacedStep placed(Position position, u64 start) const;

  const Source* graph_;
  const PackedGraph* packed_;
  NodeRange nodes_;
  PathId id_;
  Interval bases_;
  std::vector<PlacedStep> marks_;
};

}  // namespace pngr::source
