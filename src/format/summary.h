// The summary pyramid: eight counters for each bin of a reference, at scales that grow fourfold. Both formats store the
// same bytes, and each gives the counters its own meaning. Bytes: docs/format-1.md, "Summaries".
#pragma once
#include "format/blob.h"

namespace pngr::format {

inline constexpr std::string_view kSummaryType = "summary-pyr-v1--";
inline constexpr std::string_view kSummaryMagic = "PNGSUM01";
inline constexpr u64 kMaxSummarySeries = 65536;

using Counters = std::array<u64, 8>;

// The bins of one reference at one scale. They are aligned to coordinate 0.
class SummaryTrack {
 public:
  SummaryTrack(Interval bases, u64 span);  // `bases` is not empty; all counters start at 0

  [[nodiscard]] u64 span() const noexcept { return span_; }
  [[nodiscard]] u64 first_bin_start() const noexcept { return bases_.start / span_ * span_; }
  [[nodiscard]] std::span<const Counters> bins() const noexcept { return bins_; }
  // Adds `counters` to the bin of `coordinate`, which overlaps the reference.
  void add(u64 coordinate, const Counters& counters);
  [[nodiscard]] SummaryTrack coarser() const;

 private:
  Interval bases_;
  u64 span_;
  std::vector<Counters> bins_;
};

// Whether the format has room for all the levels of these tracks.
[[nodiscard]] bool summaries_fit(std::span<const SummaryTrack> tracks);
// Puts a page for each level of each track, up to the first with one bin, and returns the content of the descriptor.
// The tracks share one span, there is at least one, and they fit.
[[nodiscard]] Buffer write_summaries(std::span<const SummaryTrack> tracks, BlobSink& sink);

// One stored level of one track.
struct SummarySeries {
  u32 track = 0;  // in format 1, the manifest
  u32 level = 0;
  u64 span = 0;
  u64 first_bin_start = 0;
  u64 bin_count = 0;
  Locator page;

  // The numbers of the bins that overlap `bases`.
  [[nodiscard]] Interval bins_over(Interval bases) const noexcept;
  [[nodiscard]] Interval bases_of(u64 bin) const noexcept;
};

struct SummaryIndex {
  u64 base_span = 0;
  std::vector<SummarySeries> series;  // by track, then by level from 0

  [[nodiscard]] std::span<const SummarySeries> levels(u32 track) const noexcept;
  [[nodiscard]] size_t memory() const noexcept { return heap_bytes(series); }
};

struct SummaryPage {
  std::vector<Counters> bins;
  [[nodiscard]] size_t memory() const noexcept { return heap_bytes(bins); }
};

// These decode untrusted bytes. `pages` and `base` are as for `read_locator`.
[[nodiscard]] SummaryIndex decode_summary_index(Bytes descriptor, ByteRange pages, u64 base = 0);
[[nodiscard]] SummaryPage decode_summary_page(Bytes content, const SummarySeries& series);

// The part of a track that a query covers.
struct TrackInterval {
  u32 track = 0;
  Interval bases;
};

// A series for each of `wanted`, coarse enough for at most `budget` bins in all where that can be done.
[[nodiscard]] std::vector<SummarySeries> choose_levels(const SummaryIndex& index, std::span<const TrackInterval> wanted,
                                                       u64 budget);

}  // namespace pngr::format
