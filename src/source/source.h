// An input graph, as the encoders and `verify` see it. GBZ and GFA both implement it.
#pragma once
#include <optional>

#include "base/hash.h"
#include "graph/path_info.h"
#include "graph/tile.h"

namespace pngr::source {

// Node ids, half-open.
struct NodeRange {
  NodeId first = 1;
  NodeId end = 1;

  [[nodiscard]] u64 size() const noexcept { return end - first; }
  [[nodiscard]] bool holds(NodeId id) const noexcept { return id >= first && id < end; }
};

// A place on a path. Copy one to come back to it.
struct PathCursor {
  Handle handle = kPathEnd;  // the step that comes next, or kPathEnd after the last
  u64 index = 0;             // the source's own; in a GBZ, the step's occurrence in the record of `handle`
  u64 steps = 0;             // taken so far
  u64 landmark = 0;          // the source's own; with it a GBZ notices a path that goes round in circles
};

// All methods are safe from many threads. Every handle that one returns lies in `node_range()`.
class Source {
 public:
  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  [[nodiscard]] virtual const std::string& file_name() const = 0;
  [[nodiscard]] virtual u64 file_size() const = 0;
  [[nodiscard]] virtual Digest sha256() const = 0;  // of the file; may read all of it
  // A `changed` error if the file is no longer the one that was opened.
  virtual void expect_unchanged() const = 0;

  // The samples that the file tags as references, in its order. Some may have no path.
  [[nodiscard]] virtual const std::vector<std::string>& reference_samples() const = 0;
  [[nodiscard]] virtual const std::vector<PathInfo>& paths() const = 0;
  [[nodiscard]] virtual PathCursor path_start(PathId path) const = 0;
  // Fills `steps` from the cursor on and moves it. Returns how many; fewer than asked only at the path's end.
  virtual size_t read_steps(PathCursor& cursor, std::span<Handle> steps) const = 0;

  // The range may have holes, but not so many that an array over it is out of proportion to the file.
  [[nodiscard]] virtual NodeRange node_range() const = 0;
  [[nodiscard]] virtual bool has_node(NodeId node) const = 0;
  [[nodiscard]] virtual u32 length(NodeId node) const = 0;  // not 0 for a node that exists
  virtual void append_sequence(NodeId node, std::string& out) const = 0;
  [[nodiscard]] virtual u64 visits(NodeId node) const = 0;  // by all paths, in either direction
  // Appends the handles that a link leads to from `handle`, ascending, whether or not a path takes it.
  virtual void append_successors(Handle handle, std::vector<Handle>& out) const = 0;
  // Empty for all nodes or for none: empty when every node is a whole segment named by its id.
  [[nodiscard]] virtual std::optional<Segment> segment(NodeId node) const = 0;
};

// Calls `visit(handle)` for each step of a path.
template <class Visit>
void for_each_step(const Source& graph, PathId path, const Visit& visit) {
  std::array<Handle, 256> steps{};
  for (PathCursor cursor = graph.path_start(path); cursor.handle != kPathEnd;) {
    for (const Handle step : std::span(steps).first(graph.read_steps(cursor, steps))) visit(step);
  }
}

}  // namespace pngr::source
