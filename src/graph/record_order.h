// The order in which to visit a tile's records so that most are visited once.
#pragma once
#include "graph/records.h"

namespace pngr {

// Keeps its working memory between calls.
class RecordOrder {
 public:
  // All records, with every edge leading forwards except the few that close a cycle. The records of a cycle stand
  // together, before all that follows the cycle. Only the edges' targets are read. The search begins at `starts`, where
  // paths come in, so that a loop is cut where they would close it. Valid until the next call.
  [[nodiscard]] std::span<const u32> sort(const Records& records, std::span<const u32> starts);

 private:
  struct Frame {
    u32 record;
    u32 next_edge;
    u32 number;      // in the order of discovery
    u32 open_below;  // the size of `open_` at discovery
  };

  void search(const Records& records, u32 root);

  std::vector<u32> lowest_;  // Tarjan's low link
  std::vector<Frame> frames_;
  std::vector<u32> open_;  // finished records whose component is not complete, in the order of finishing
  std::vector<u32> order_;
  u32 discovered_ = 0;
};

}  // namespace pngr
