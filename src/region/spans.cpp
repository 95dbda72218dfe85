#include "region/spans.h"

namespace pngr::region {

void SliceCursor::rewind(const WalkedTile& tile, u32 piece, u64 offset) noexcept {
  if (tile.id != tile_ || piece != piece_ || offset == 0) offset_ = passed_ = 0;
  tile_ = tile.id;
  piece_ = piece;
  while (offset_ > offset) offset_ -= Span{&tile, tile.walks.slices_of(piece)[--passed_]}.length();
}

Interval piece_offsets(const WalkedTile& tile, const Leg& leg, Interval offsets) noexcept {
  const u64 length = tile.piece_lengths[leg.piece];
  const Interval part = offsets.clipped({leg.start, leg.start + length});
  if (part.empty()) return {};
  const Interval along{part.start - leg.start, part.end - leg.start};
  return tile.pieces[leg.piece].reverse ? Interval{length - along.end, length - along.start} : along;
}

std::vector<TileId> tiles_of(const Passes& found) {
  std::set<TileId> tiles;
  auto hint = tiles.end();
  for (const Leg& leg : found.legs) hint = std::next(tiles.insert(hint, leg.tile));
  return {tiles.begin(), tiles.end()};
}

LoadedPasses::LoadedPasses(reader::Format2Reader& reader, Passes&& found) {
  const std::vector<TileId> ids = tiles_of(found);
  reader.prefetch_tiles(ids);
  for (const TileId id : ids) tiles_.push_back(reader.tile(id));
  found_ = std::move(found);
}

size_t LoadedPasses::tile_index(TileId id) const noexcept {
  const auto found = std::ranges::lower_bound(tiles_, id, {}, [](const auto& tile) { return tile->id; });
  return static_cast<size_t>(found - tiles_.begin());
}

std::vector<Span> LoadedPasses::spans(const Pass& pass, bool turned) const {
  const std::span<const Leg> legs = found_.legs_of(pass);
  const Interval offsets = found_.offsets(pass, pass.bases);
  size_t most = 0;
  for (const Leg& leg : legs) most += tiles_[tile_index(leg.tile)]->walks.slices_of(leg.piece).size();
  std::vector<Span> spans;
  spans.reserve(static_cast<size_t>(std::min({u64{most}, pass.bases.length(), u64{1} << 16})));
  for (size_t i = 0; i < legs.size(); ++i) {
    const Leg& leg = legs[turned ? legs.size() - 1 - i : i];
    const WalkedTile& tile = *tiles_[tile_index(leg.tile)];
    const bool reverse = tile.pieces[leg.piece].reverse != turned;
    const Interval wanted = piece_offsets(tile, leg, offsets);
    const auto first = static_cast<std::ptrdiff_t>(spans.size());
    if (wanted.length() == tile.piece_lengths[leg.piece]) {
      for (const Slice slice : tile.walks.slices_of(leg.piece)) spans.push_back({&tile, slice, reverse});
    } else {
      cursor_.for_each(tile, leg.piece, wanted, [&](Slice slice, u64 offset) {
        spans.push_back({&tile, cut_slice(tile, slice, offset, wanted), reverse});
      });
    }
    if (reverse) std::reverse(spans.begin() + first, spans.end());
  }
  return spans;
}

}  // namespace pngr::region
