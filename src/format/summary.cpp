#include "format/summary.h"

#include <queue>
#include <tuple>
#include <utility>

#include "base/fail.h"
#include "format/locator.h"

namespace pngr::format {
namespace {

constexpr std::string_view kPageMagic = "PNGSMP01";
constexpr size_t kSeriesHeadBytes = 32;
constexpr u64 kGrowth = 4;

u64 bin_count(Interval bases, u64 span) noexcept { return ((bases.end - 1) / span) - (bases.start / span) + 1; }

u64 level_count(const SummaryTrack& track) {
  const u64 first = track.first_bin_start() / track.span();
  u64 levels = 1;
  for (u64 low = first, high = first + track.bins().size() - 1; low != high; low /= kGrowth, high /= kGrowth) ++levels;
  return levels;
}

u64 series_count(std::span<const SummaryTrack> tracks) {
  u64 count = 0;
  for (const SummaryTrack& track : tracks) count += level_count(track);
  return count;
}

void write_head(ByteWriter& out, const SummarySeries& series) {
  out.word32(series.track);
  out.word32(series.level);
  out.word64(series.span);
  out.word64(series.first_bin_start);
  out.word64(series.bin_count);
}

SummarySeries read_head(ByteReader& in) {
  const SummarySeries series{in.word32(), in.word32(), in.word64(), in.word64(), in.word64()};
  if (series.span == 0 || series.bin_count == 0 || series.first_bin_start % series.span != 0) {
    corrupt("a series has no bins, or bins that are not aligned");
  }
  std::ignore = checked_add(series.first_bin_start, checked_multiply(series.bin_count, series.span));
  return series;
}

void put_series(u32 number, u32 level, const SummaryTrack& track, BlobSink& sink, ByteWriter& descriptor) {
  const SummarySeries series{number, level, track.span(), track.first_bin_start(), track.bins().size()};
  ByteWriter page;
  write_tag(page, kPageMagic);
  page.word32(sizeof(Counters));
  write_head(page, series);
  for (const Counters& bin : track.bins()) {
    for (const u64 counter : bin) page.word64(counter);
  }
  write_head(descriptor, series);
  write_locator(descriptor, sink.put(page.bytes(), Codec::zstd3));
}

}  // namespace

SummaryTrack::SummaryTrack(Interval bases, u64 span) : bases_(bases), span_(span) {
  const u64 count = bin_count(bases, span);
  if (count > kMaxPageBytes / sizeof(Counters)) {
    fail(ErrorKind::limit, "a summary would have {} bins of {} bases; use a larger window size", count, span);
  }
  bins_.resize(static_cast<size_t>(count));
}

void SummaryTrack::add(u64 coordinate, const Counters& counters) {
  Counters& bin = bins_.at(static_cast<size_t>((coordinate - first_bin_start()) / span_));
  for (size_t i = 0; i < bin.size(); ++i) {
    bin[i] = checked_add(bin[i], counters[i]);
  }
}

SummaryTrack SummaryTrack::coarser() const {
  SummaryTrack wider(bases_, checked_multiply(span_, kGrowth));
  for (size_t bin = 0; bin < bins_.size(); ++bin) wider.add(first_bin_start() + (bin * span_), bins_[bin]);
  return wider;
}

bool summaries_fit(std::span<const SummaryTrack> tracks) { return series_count(tracks) <= kMaxSummarySeries; }

Buffer write_summaries(std::span<const SummaryTrack> tracks, BlobSink& sink) {
  ByteWriter descriptor;
  write_tag(descriptor, kSummaryMagic);
  descriptor.word32(static_cast<u32>(series_count(tracks)));
  descriptor.word64(tracks.front().span());
  descriptor.zeros(8);
  for (u32 number = 0; number < tracks.size(); ++number) {
    SummaryTrack track = tracks[number];
    for (u32 level = 0;; ++level) {
      put_series(number, level, track, sink, descriptor);
      if (track.bins().size() == 1) break;
      track = track.coarser();
    }
  }
  return descriptor.release();
}

Interval SummarySeries::bins_over(Interval bases) const noexcept {
  const Interval shared = bases.clipped({first_bin_start, first_bin_start + (bin_count * span)});
  if (shared.empty()) return {};
  return {(shared.start - first_bin_start) / span, ceil_div(shared.end - first_bin_start, span)};
}

Interval SummarySeries::bases_of(u64 bin) const noexcept {
  return {first_bin_start + (bin * span), first_bin_start + ((bin + 1) * span)};
}

std::span<const SummarySeries> SummaryIndex::levels(u32 track) const noexcept {
  const auto found = std::ranges::equal_range(series, track, {}, &SummarySeries::track);
  return {found.begin(), found.end()};
}

SummaryIndex decode_summary_index(Bytes descriptor, ByteRange pages, u64 base) {
  ByteReader in(descriptor);
  read_tag(in, kSummaryMagic);
  const u32 count = in.word32();
  SummaryIndex index{in.word64()};
  in.expect_zeros(8);
  if (count == 0 || count > kMaxSummarySeries || index.base_span == 0) {
    corrupt("it has {} series, with a base span of {}", count, index.base_span);
  }
  index.series.reserve(in.fitting(count, kSeriesHeadBytes + kLocatorBytes));
  while (index.series.size() < count) {
    SummarySeries series = read_head(in);
    series.page = read_locator(in, pages, base);
    const SummarySeries* before = index.series.empty() ? nullptr : &index.series.back();
    if (before != nullptr && series.track < before->track) corrupt("its series are out of order");
    expect_field(series.level, before != nullptr && before->track == series.track ? before->level + 1 : 0, "a level");
    index.series.push_back(series);
  }
  in.expect_end();
  return index;
}

SummaryPage decode_summary_page(Bytes content, const SummarySeries& series) {
  ByteReader in(content);
  read_tag(in, kPageMagic);
  expect_field(in.word32(), sizeof(Counters), "its bin size");
  ByteWriter head;
  write_head(head, series);
  if (!std::ranges::equal(in.take(kSeriesHeadBytes), head.bytes())) corrupt("it belongs to another series");
  SummaryPage page{std::vector<Counters>(in.fitting(series.bin_count, sizeof(Counters)))};
  for (Counters& bin : page.bins) {
    for (u64& counter : bin) counter = in.word64();
  }
  in.expect_end();
  return page;
}

std::vector<SummarySeries> choose_levels(const SummaryIndex& index, std::span<const TrackInterval> wanted, u64 budget) {
  std::vector<std::span<const SummarySeries>> ladders;  // each from its present level up
  const auto bins = [&](size_t item, size_t rung) {
    return ladders[item][rung].bins_over(wanted[item].bases).length();
  };
  // Bins saved, and the item counted from the back, so that the first wins a tie.
  std::priority_queue<std::pair<u64, size_t>> raises;
  const auto offer = [&](size_t item) {
    if (ladders[item].size() > 1 && bins(item, 1) < bins(item, 0)) {
      raises.emplace(bins(item, 0) - bins(item, 1), wanted.size() - item);
    }
  };
  u64 total = 0;
  for (size_t item = 0; item < wanted.size(); ++item) {
    ladders.push_back(index.levels(wanted[item].track));
    if (ladders[item].empty()) corrupt("the summaries lack reference {}", wanted[item].track);
    total = checked_add(total, bins(item, 0));
    offer(item);
  }
  while (total > budget && !raises.empty()) {
    const size_t item = wanted.size() - raises.top().second;
    total -= raises.top().first;
    raises.pop();
    ladders[item] = ladders[item].subspan(1);
    offer(item);
  }
  std::vector<SummarySeries> chosen;
  chosen.reserve(ladders.size());
  for (const auto ladder : ladders) chosen.push_back(ladder.front());
  return chosen;
}

}  // namespace pngr::format
