// The walk kernel: follows every occurrence of a tile's records at once. It is the hot loop of queries, of full
// validation and of naming pieces. See docs/architecture.md, "The walk kernel".
#pragma once
#include <memory>

#include "graph/walks.h"

namespace pngr {

// Consecutive occurrences of one record at which pieces begin.
struct Entrance {
  u32 record;
  u32 first_index;
  u32 count;
};

// A piece without its steps.
struct PieceSum {
  Records::Crossing exit;
  u64 weight;       // the sum of its records' weights
  u64 fingerprint;  // equal for equal pieces, and almost never for others
};

// Keeps its working memory between calls, so use one for each thread. The records may be untrusted: an occurrence with
// two predecessors, an index past a record's end and a cycle that never ends are `corrupt` errors. Time is linear in
// the occurrences at worst.
class WalkKernel {
 public:
  WalkKernel();
  WalkKernel(WalkKernel&&) noexcept;
  WalkKernel& operator=(WalkKernel&&) noexcept;
  ~WalkKernel();

  [[nodiscard]] Walks trace(const Records& records);
  // Cheaper than `trace`. `weights` has one value for each record, such as its node's length.
  [[nodiscard]] std::vector<PieceSum> sum(const Records& records, std::span<const u32> weights);
  // Cheaper still: only how each piece ends.
  [[nodiscard]] std::vector<Records::Crossing> exits(const Records& records);
  // Where the pieces of the last call began, in the order of their numbers.
  [[nodiscard]] std::span<const Entrance> entrances() const noexcept;

 private:
  class Flow;
  std::unique_ptr<Flow> flow_;
};

}  // namespace pngr
