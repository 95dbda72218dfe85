// The steps and bases of a pass, as slices of its tiles' spines.
#pragma once
#include "region/passes.h"

namespace pngr::region {

// Consecutive steps of a path. They are the records `tile->walks.spine[slice.begin .. slice.end)`, or with `reverse`
// the same from last to first, each flipped.
struct Span {
  const WalkedTile* tile;
  Slice slice;
  bool reverse;

  [[nodiscard]] u32 length() const noexcept {
    return tile->spine_offsets[slice.end] - tile->spine_offsets[slice.begin];
  }
  // Calls `visit(record, reverse)` for each step in order, where `reverse` is the direction in which its node is read.
  template <class Visit>
  void steps(const Visit& visit) const {
    for (u32 i = 0; i < slice.end - slice.begin; ++i) {
      const u32 record = tile->walks.spine[reverse ? slice.end - 1 - i : slice.begin + i];
      visit(record, tile->reverse(record) != reverse);
    }
  }
};

// Reads parts of pieces. A path that loops may have any number of passes in one piece, so the search for each part
// starts where the last one ended.
class SliceCursor {
 public:
  // Calls `visit(slice, offset)` for each slice of a piece, in the order of the piece's records, with the bases of the
  // piece before that slice. Only slices that overlap `wanted`, in the same offsets, are visited, and they are not cut.
  template <class Visit>
  void for_each(const WalkedTile& tile, u32 piece, Interval wanted, const Visit& visit) {
    if (wanted.empty()) return;
    rewind(tile, piece, wanted.start);
    const std::span<const Slice> slices = tile.walks.slices_of(piece);
    const Slice* next = slices.data() + passed_;
    u64 offset = offset_;
    for (; next != slices.data() + slices.size() && offset < wanted.end; ++next) {
      const u64 end = offset + Span{&tile, *next}.length();
      if (end > wanted.start) visit(*next, offset);
      offset = end;
    }
    passed_ = static_cast<size_t>(next - slices.data());
    offset_ = offset;
  }

 private:
  // To a slice of this piece that starts at `offset` or before it.
  void rewind(const WalkedTile& tile, u32 piece, u64 offset) noexcept;

  TileId tile_ = 0;
  u32 piece_ = 0;
  size_t passed_ = 0;  // slices
  u64 offset_ = 0;     // their bases
};

// The part of a leg that holds `offsets` of its path (coordinates less `PathInfo::start`), as offsets in its piece.
[[nodiscard]] Interval piece_offsets(const WalkedTile& tile, const Leg& leg, Interval offsets) noexcept;

// The place that holds base `at` of the spine, which is in `slice`.
[[nodiscard]] inline u32 place_at(const WalkedTile& tile, Slice slice, u64 at) noexcept {
  const u32* const offsets = tile.spine_offsets.data();
  return static_cast<u32>(std::upper_bound(offsets + slice.begin + 1, offsets + slice.end, at) - offsets) - 1;
}

// The nodes of a slice that overlap `wanted`, where the slice starts at `offset`.
[[nodiscard]] inline Slice cut_slice(const WalkedTile& tile, Slice slice, u64 offset, Interval wanted) noexcept {
  const u64 first = tile.spine_offsets[slice.begin];
  const u64 end = offset + (tile.spine_offsets[slice.end] - first);
  return {wanted.start <= offset ? slice.begin : place_at(tile, slice, first + (wanted.start - offset)),
          wanted.end >= end ? slice.end : place_at(tile, slice, first + (wanted.end - 1 - offset)) + 1};
}

// Passes with all their tiles in memory: for regions that are drawn, or handed to a caller whole. One thread at a
// time.
class LoadedPasses {
 public:
  // No round after `PassFinder::finish`, unless the caches have let tiles go. Moves from `found` only once it is done.
  LoadedPasses(reader::Format2Reader& reader, Passes&& found);

  [[nodiscard]] const Passes& found() const noexcept { return found_; }
  // By id.
  [[nodiscard]] const std::vector<std::shared_ptr<const WalkedTile>>& tiles() const noexcept { return tiles_; }
  [[nodiscard]] size_t tile_index(TileId id) const noexcept;  // of a leg's tile

  // The whole nodes of a pass, in its path's direction, or with `turned` in the opposite one.
  [[nodiscard]] std::vector<Span> spans(const Pass& pass, bool turned = false) const;

 private:
  std::vector<std::shared_ptr<const WalkedTile>> tiles_;
  Passes found_;
  mutable SliceCursor cursor_;
};

// The tiles that the passes' legs are in, ascending.
[[nodiscard]] std::vector<TileId> tiles_of(const Passes& found);

}  // namespace pngr::region
