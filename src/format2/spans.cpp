#include "format2/spans.h"

#include <ranges>

#include "base/fail.h"

namespace pngr::format2 {
namespace {

// The low bits of a span's code. Most spans begin where the last one ended, in the tile next to its tile.
enum Step : u8 { kNextTile = 0, kPreviousTile = 1, kJump = 2, kStepBits = 2 };

constexpr u32 kCoarsestGrain = 32;
constexpr u64 kLongestPath = u64{1} << 48;
constexpr u64 kJoinGap = 2048;
constexpr size_t kJoinDepth = 16;  // spans to look back over

}  // namespace

Buffer pack_spans(std::span<const TileSpan> spans, u8 grain) {
  ByteWriter out;
  out.byte(grain);
  u64 previous_last = 0;
  u64 previous_tile = 0;
  for (const TileSpan& span : spans) {
    const u64 first = span.bases.start >> grain;
    const u64 last = span.bases.end >> grain;
    Step step = kJump;
    if (first == previous_last && span.tile == previous_tile + 1) step = kNextTile;
    if (first == previous_last && span.tile + u64{1} == previous_tile) step = kPreviousTile;
    out.varint(((last - first) << kStepBits) | step);
    if (step == kJump) {
      out.delta(first, previous_last);
      out.delta(span.tile, previous_tile);
    }
    previous_last = last;
    previous_tile = span.tile;
  }
  Buffer packed = out.release();
  packed.shrink_to_fit();
  return packed;
}

std::vector<TileSpan> unpack_spans(Bytes packed, u64 length, u32 tile_count) {
  ByteReader in(packed);
  const u32 grain = in.varint32(kCoarsestGrain);
  const u64 most = std::min(length, kLongestPath) >> grain;
  std::vector<TileSpan> spans;
  for (u64 last = 0, tile = 0; !in.done();) {
    const u64 code = in.varint();
    const u64 step = code & ((1U << kStepBits) - 1);
    const u64 first = step == kJump ? in.delta(last) : last;
    if (step == kJump) {
      tile = in.delta(tile);
    } else {
      tile = step == kNextTile ? tile + 1 : tile - 1;
    }
    last = first + (code >> kStepBits);
    if (step > kJump || first > most || last > most || tile >= tile_count) corrupt("a span lies outside its path");
    spans.push_back({{first << grain, std::min(length, ((last + 1) << grain) - 1)}, static_cast<TileId>(tile)});
  }
  return spans;
}

// Only the first span has a tile that does not count from another.
Buffer shift_spans(Bytes packed, TileId shift) {
  ByteReader in(packed);
  ByteWriter out;
  out.byte(in.byte());
  if (!in.done()) {
    const u64 code = in.varint();
    const bool jumps = (code & kJump) != 0;
    out.varint((code >> kStepBits << kStepBits) | kJump);
    out.delta(jumps ? in.delta(0) : 0, 0);
    out.delta((jumps ? in.delta(0) : 1) + shift, 0);
  }
  out.raw(in.rest());
  return out.release();
}

void SpanJoiner::add(u64 bases, TileId tile) {
  const u64 start = length_;
  length_ += bases;
  for (TileSpan& span : std::span(spans_).last(std::min(spans_.size(), kJoinDepth)) | std::views::reverse) {
    if (span.tile == tile && start - span.bases.end <= kJoinGap) {
      span.bases.end = length_;
      return;
    }
  }
  spans_.push_back({{start, length_}, tile});
}

}  // namespace pngr::format2
