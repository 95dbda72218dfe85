// The GBWT of an input graph: all that format 1 needs beyond `Source`. A GBZ holds one; for other sources it is built.
#pragma once
#include "graph/packed_record.h"

namespace pngr::source {

// All methods are safe from many threads, and the bytes stay valid as long as this object. Records may be damaged.
class PackedGraph {
 public:
  PackedGraph() = default;
  PackedGraph(const PackedGraph&) = delete;
  PackedGraph& operator=(const PackedGraph&) = delete;
  virtual ~PackedGraph() = default;

  // The packed records of both handles of a node, forward first. A `corrupt` error for an id outside the graph's range.
  [[nodiscard]] virtual std::array<Bytes, 2> records(NodeId node) const = 0;
  // The first step of a sequence. Path p is sequence 2p, and 2p + 1 read backwards.
  [[nodiscard]] virtual Position sequence_start(u64 sequence) const = 0;

  // The step after `position`, on handle kPathEnd if there is none.
  [[nodiscard]] Position next(Position position) const {
    return follow_record(records(node_of(position.handle))[position.handle % 2], position.index);
  }
};

}  // namespace pngr::source
