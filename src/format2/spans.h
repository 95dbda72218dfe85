// Which tiles a path's coordinates lie in. Bytes: docs/format-2.md, "Spans".
#pragma once
#include "base/bytes.h"
#include "graph/tile.h"

namespace pngr::format2 {

// Somewhere in `bases`, a path is in `tile`. A path's spans cover it, and may overlap.
struct TileSpan {
  Interval bases;
  TileId tile = 0;
  auto operator<=>(const TileSpan&) const = default;
};

// Spans are stored in units of 2^grain bases, rounded outwards.
inline constexpr u8 kExactGrain = 0;    // for references
inline constexpr u8 kCoarseGrain = 11;  // for other paths: about a byte for each tile

// `spans` ascend by start, and count from the path's first base.
[[nodiscard]] Buffer pack_spans(std::span<const TileSpan> spans, u8 grain);

// Decodes untrusted bytes. The spans are clipped to the path's `length`.
[[nodiscard]] std::vector<TileSpan> unpack_spans(Bytes packed, u64 length, u32 tile_count);

// The same spans, in an archive where the tiles' ids are greater by `shift`.
[[nodiscard]] Buffer shift_spans(Bytes packed, TileId shift);

// Makes the spans of a path from its pieces, joining those of one tile that lie close together.
class SpanJoiner {
 public:
  // Call in the order of the path, with each piece's length.
  void add(u64 bases, TileId tile);
  [[nodiscard]] u64 length() const noexcept { return length_; }
  [[nodiscard]] std::span<const TileSpan> spans() const noexcept { return spans_; }

 private:
  std::vector<TileSpan> spans_;
  u64 length_ = 0;
};

}  // namespace pngr::format2
