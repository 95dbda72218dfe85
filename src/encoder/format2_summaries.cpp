#include "encoder/format2_summaries.h"

#include <cmath>
#include <map>

#include "format2/spans.h"
#include "format2/summary_counters.h"

namespace pngr::encoder {
namespace {

using format::Counters;

constexpr u64 kNarrowestBin = 1024;
constexpr u64 kMostBins = u64{1} << 22;  // in all tracks
constexpr std::array kSharedOut{format2::kStoredBytes, format2::kVariantSites, format2::kOtherBases,
                                format2::kNodeCount};

// A tile with no base of the first reference also counts in the tile before, from which it overflowed.
std::vector<Counters> tile_counters(const Format2Writer& writer, std::span<const TileFacts> facts) {
  std::vector<Counters> all(facts.size());
  for (size_t id = facts.size(); id-- > 0;) {
    const TileFacts& own = facts[id];
    all[id] = {own.bases - own.other_bases,
               1,
               writer.tiles()[id].range.length,
               own.sites,
               own.distinct_pieces,
               own.other_bases,
               own.paths,
               own.nodes};
    if (id + 1 == facts.size() || !writer.hangs(id + 1) || facts[id + 1].other_bases != facts[id + 1].bases) continue;
    for (const auto counter : kSharedOut) all[id][counter] += all[id + 1][counter];
  }
  return all;
}

format::SummaryTrack track_of(Interval bases, std::span<const format2::TileSpan> spans, u64 width,
                              std::span<const Counters> tiles) {
  format::SummaryTrack track(bases, width);
  const auto for_each_bin = [&](Interval stretch, const auto& visit) {
    for (u64 bin = stretch.start / width * width; bin < stretch.end; bin += width) {
      visit(stretch.clipped({bin, bin + width}));
    }
  };
  for_each_bin(bases, [&](Interval part) { track.add(part.start, {part.length()}); });

  // Shares are differences of running totals, so that a tile's shares add up to its counter exactly.
  std::map<TileId, Interval> spent;  // the bases that have had their share, and all the tile's bases
  for (const format2::TileSpan& span : spans) spent[span.tile].end += span.bases.length();
  // Where contigs share a tile, each gets its own part.
  for (auto& [tile, progress] : spent) progress.end = std::max(progress.end, tiles[tile][format2::kReferenceBases]);
  for (const format2::TileSpan& span : spans) {
    Interval& progress = spent[span.tile];
    const auto due = [&](u64 counter) {
      const double fraction = static_cast<double>(progress.start) / static_cast<double>(progress.end);
      return static_cast<u64>(std::llround(static_cast<double>(counter) * fraction));
    };
    for_each_bin({bases.start + span.bases.start, bases.start + span.bases.end}, [&](Interval part) {
      const Counters& whole = tiles[span.tile];
      Counters share = whole;
      share[format2::kReferenceBases] = 0;
      for (const auto counter : kSharedOut) share[counter] = due(whole[counter]);
      progress.start += part.length();
      for (const auto counter : kSharedOut) share[counter] = due(whole[counter]) - share[counter];
      track.add(part.start, share);
    });
  }
  return track;
}

}  // namespace

std::vector<format::SummaryTrack> summary_tracks(const Format2Writer& writer, std::span<const TileFacts> facts) {
  const format2::Root& root = writer.root;
  u64 bases = 0;
  for (const format2::Reference& reference : root.references) bases += reference.info.length;
  const u64 width = std::max({kNarrowestBin, std::min<u64>(root.window_size, UINT32_MAX), bases / kMostBins});
  const std::vector<Counters> tiles = tile_counters(writer, facts);
  std::vector<format::SummaryTrack> tracks;
  for (const format2::Reference& reference : root.references) {
    const auto spans = format2::unpack_spans(writer.spans[reference.path], reference.info.length, root.tile_count);
    tracks.push_back(track_of(reference.info.interval(), spans, width, tiles));
  }
  return tracks;
}

}  // namespace pngr::encoder
