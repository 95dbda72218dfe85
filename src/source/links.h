// A source's links, each in one spelling.
#pragma once
#include "source/source.h"

namespace pngr::source {

// The links whose canonical form starts at one of `nodes`. Both ascend.
[[nodiscard]] inline std::vector<Link> canonical_links(const Source& graph, std::span<const NodeId> nodes) {
  std::vector<Link> links;
  std::vector<Handle> successors;
  for (const NodeId node : nodes) {
    for (const Handle from : {handle_of(node, false), handle_of(node, true)}) {
      successors.clear();
      graph.append_successors(from, successors);
      for (const Handle to : successors) {
        if (Link{from, to}.is_canonical()) links.push_back({from, to});
      }
    }
  }
  return links;
}

}  // namespace pngr::source
