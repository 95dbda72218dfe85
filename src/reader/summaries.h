// Reads the summary bins of an archive of either format, without any tile.
#pragma once
#include "format/summary.h"
#include "reader/format2_reader.h"

namespace pngr::reader {

// Of format 1, then of format 2.
inline constexpr std::array<std::array<std::string_view, 8>, 2> kCounterNames = {{
    {"bases", "tiles", "stored_bytes", "decoded_bytes", "nodes", "edges", "records", "occurrences"},
    {"bases", "tiles", "stored_bytes", "variant_sites", "distinct_pieces", "other_bases", "paths", "nodes"},
}};

struct SummaryBin {
  u32 track = 0;   // in format 1 a manifest, and in format 2 a place in the root's references
  Interval bases;  // clipped to the query and to the reference
  Interval whole;  // clipped to the reference only; the counters are of this
  u32 level = 0;
  u64 span = 0;
  format::Counters counters{};  // see `format1::summary_counters` and `format2::SummaryCounter`
};

// Lives as long as one query, on one thread.
class Summaries {
 public:
  // One round after the root. An archive without summaries is an `unsupported` error.
  explicit Summaries(Session& session);

  [[nodiscard]] const format::SummaryIndex& index() const noexcept { return *index_; }
  // The bins of `fragments` (as in region::Region) that overlap `bases`, in order: at most `budget` of them where the
  // levels allow that. A path that has no summaries is a `not_found` error. One round.
  [[nodiscard]] std::vector<SummaryBin> bins(std::span<const NamedPath> fragments, Interval bases, u64 budget);

 private:
  [[nodiscard]] u32 track_of(const NamedPath& path);

  Session* session_;
  std::optional<Format2Reader> format2_;
  std::shared_ptr<const format::SummaryIndex> index_;
};

}  // namespace pngr::reader
