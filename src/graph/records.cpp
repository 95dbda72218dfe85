#include "graph/records.h"

#include "base/fail.h"

namespace pngr {

void Records::reserve(size_t records, size_t edge_count, size_t run_count) {
  counts_.reserve(records);
  first_edge_.reserve(records + 1);
  first_run_.reserve(records + 1);
  edges.reserve(edge_count);
  runs_.reserve(run_count);
}

void Records::clear() {
  edges.clear();
  runs_.clear();
  counts_.clear();
  first_edge_.resize(1);
  first_run_.resize(1);
  open_count_ = 0;
  occurrences_ = 0;
}

Records::Crossing Records::follow(u32 record, u32 index) const noexcept {
  const auto runs = runs_of(record);
  const auto run = std::ranges::upper_bound(runs, index, {}, &Run::end);
  const u32 start = run == runs.begin() ? 0 : (run - 1)->end;
  return {run->edge, run->before + (index - start)};
}

void Records::too_many_occurrences() {
  fail(ErrorKind::limit, "paths visit one node more than {} times", kMaxOccurrences);
}

}  // namespace pngr
