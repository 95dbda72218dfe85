// Follows one long path on many threads. A step of a GBZ follows only from the one before, but most files keep every
// 1,024th position of each path for `locate`, and a walk can start from any of those.
#pragma once
#include <functional>
#include <map>

#include "graph/packed_record.h"
#include "source/source.h"

namespace pngr::encoder {

// Positions that are said to lie on some paths, by handle and then by index. They are only hints: a stretch counts once
// the walk from the path's start arrives at it, so wrong ones change nothing.
using Waypoints = std::map<PathId, std::vector<Position>>;

// None for one thread, or for a source without usable samples.
[[nodiscard]] Waypoints find_waypoints(const source::Source& graph, std::span<const PathId> paths, unsigned threads);

// Consecutive steps of a path.
struct Stretch {
  std::vector<Handle> handles;
  std::vector<u32> lengths;
  source::PathCursor next;
};

// Gives all steps of the path to `take`, in order and on the caller's thread.
void walk_path(const source::Source& graph, PathId path, const Waypoints& waypoints, unsigned threads,
               const std::function<void(const Stretch&)>& take);

}  // namespace pngr::encoder
