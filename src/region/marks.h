// What each base on a tile's spine is to a region. All visits to a node are in its tile, so one tile is enough to know.
#pragma once
#include <array>

#include "region/region.h"

namespace pngr::region {

// Every base of an anchor is in a flank or in the interval. A base that has no role is not on the queried path.
enum class Role : u8 {
  stray,    // on the queried path, but no anchor
  left,     // flanks
  right,    //
  with,     // in the interval, and first read in the direction of its record
  against,  // in the interval, and first read the other way
};
inline constexpr size_t kRoles = 5;

// Consecutive bases of the spine with one role. The interval's first and last bases are marks of their own.
struct Mark {
  u32 begin;
  u32 end;
  Role role;
  bool is_first;
  bool is_last;
};

// What marks are made for.
struct Target {
  Target(const Region& region, u64 context);

  [[nodiscard]] const PathInfo* fragment(PathId path) const noexcept;  // null for a path of another name

  Fragments fragments;
  Interval bases;   // from the first covered base to the last
  Interval window;  // the anchors overlap it
};

// The pieces of a tile that are on the queried path, by coordinate, each with the coordinate of its first base.
[[nodiscard]] std::vector<std::pair<u64, u32>> queried_pieces(const WalkedTile& tile, const Target& target);

// Calls `visit(piece, place, bases)` for each step of the queried path in a tile, by coordinate.
template <class Visit>
void for_each_queried_step(const WalkedTile& tile, const Target& target, const Visit& visit) {
  for (const auto& [start, index] : queried_pieces(tile, target)) {
    const Piece& piece = tile.pieces[index];
    const std::span<const Slice> slices = tile.walks.slices_of(index);
    Interval bases{start, start};
    for (size_t i = 0; i < slices.size(); ++i) {
      const Slice slice = slices[piece.reverse ? slices.size() - 1 - i : i];
      for (u32 step = 0; step < slice.end - slice.begin; ++step) {
        const u32 place = piece.reverse ? slice.end - 1 - step : slice.begin + step;
        bases = {bases.end, bases.end + (tile.spine_offsets[place + 1] - tile.spine_offsets[place])};
        visit(piece, place, bases);
      }
    }
  }
}

struct TileMarks {
  // Sums over the spine before a place.
  struct Sums {
    u32 marks;                        // that end at or before it
    u32 marked;                       // bases
    std::array<u32, kRoles> by_role;  // bases, but for the interval's first and last
    u32 bases;
  };

  // Keeps its memory for the next tile.
  void mark(const WalkedTile& tile, const Target& target);

  std::vector<Mark> marks;  // ascending
  std::vector<Sums> sums;   // for each place, and one more
};

}  // namespace pngr::region
