// The GBWT records of one tile, unpacked and numbered from 0. This is all that the walk kernel sees.
#pragma once
#include "base/types.h"

namespace pngr {

// A record has one occurrence for each visit of a path. Its runs send the occurrences, in order, along its edges.
class Records {
 public:
  static constexpr u32 kOutside = UINT32_MAX;       // the target of an edge that ends a piece
  static constexpr u32 kMaxOccurrences = 1U << 31;  // in one record

  struct Edge {
    u32 target;       // a record, or kOutside
    u32 first_index;  // where its first occurrence lands in the target; 0 for kOutside
    u32 count;        // occurrences that take it
  };
  struct Run {
    u32 end;     // one past its last occurrence in the record
    u32 edge;    // index into `edges`
    u32 before;  // occurrences that took the edge in earlier runs
  };
  // The `rank`-th occurrence that takes `edge`.
  struct Crossing {
    u32 edge;
    u32 rank;
    bool operator==(const Crossing&) const = default;
  };

  // Build a record with `add_edge`, then `add_run`, then `end_record`.
  void add_edge(u32 target, u32 first_index) { edges.push_back({target, first_index, 0}); }
  // `rank` counts the open record's edges from 0, and must name one of them. `length` is not 0.
  void add_run(u32 rank, u64 length) {
    if (length > kMaxOccurrences - open_count_) too_many_occurrences();
    const u32 edge = first_edge_.back() + rank;
    open_count_ += static_cast<u32>(length);
    runs_.push_back({open_count_, edge, edges[edge].count});
    edges[edge].count += static_cast<u32>(length);
  }
  void end_record() {
    counts_.push_back(open_count_);
    occurrences_ += open_count_;
    open_count_ = 0;
    first_edge_.push_back(static_cast<u32>(edges.size()));
    first_run_.push_back(static_cast<u32>(runs_.size()));
  }
  void reserve(size_t records, size_t edge_count, size_t run_count);
  void clear();

  [[nodiscard]] u32 size() const noexcept { return static_cast<u32>(counts_.size()); }
  [[nodiscard]] u64 occurrences() const noexcept { return occurrences_; }
  [[nodiscard]] u32 count(u32 record) const noexcept { return counts_[record]; }
  // The record's edges are `first_edge(record)` up to `first_edge(record + 1)`.
  [[nodiscard]] u32 first_edge(u32 record) const noexcept { return first_edge_[record]; }
  [[nodiscard]] std::span<const Edge> edges_of(u32 record) const noexcept {
    return {edges.data() + first_edge_[record], edges.data() + first_edge_[record + 1]};
  }
  [[nodiscard]] std::span<const Run> runs_of(u32 record) const noexcept {
    return {runs_.data() + first_run_[record], runs_.data() + first_run_[record + 1]};
  }
  // One step of one occurrence; `index < count(record)`. For many occurrences use the walk kernel.
  [[nodiscard]] Crossing follow(u32 record, u32 index) const noexcept;
  [[nodiscard]] size_t memory() const noexcept { return heap_bytes(edges, runs_, counts_, first_edge_, first_run_); }

  std::vector<Edge> edges;

 private:
  [[noreturn]] static void too_many_occurrences();

  std::vector<Run> runs_;
  std::vector<u32> counts_;
  std::vector<u32> first_edge_{0};
  std::vector<u32> first_run_{0};
  u32 open_count_ = 0;
  u64 occurrences_ = 0;
};

}  // namespace pngr
