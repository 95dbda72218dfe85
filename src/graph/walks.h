// The pieces of a tile, spelled out. Haplotypes mostly agree, so the records are laid out in one line, the spine, along
// the busiest edges, and a piece is a few slices of that line. Anything that is computed once for the spine (bases,
// offsets, text) then serves every piece with a few copies or subtractions.
#pragma once
#include "graph/records.h"

namespace pngr {

// Places on the spine, half-open and never empty.
struct Slice {
  u32 begin;
  u32 end;
  auto operator<=>(const Slice&) const = default;
};

// A piece is a chain of occurrences, from one that no local edge leads to until an edge to `Records::kOutside`.
// Pieces are numbered by their first occurrence: by record, then by index.
struct Walks {
  std::vector<u32> spine;                // each record, once
  std::vector<u32> place;                // the inverse: where a record is on the spine
  std::vector<Slice> slices;             // as long as can be, so equal pieces have equal slices
  std::vector<u32> first_slice{0};       // for each piece, and one more
  std::vector<Records::Crossing> exits;  // how each piece ends

  [[nodiscard]] u32 size() const noexcept { return static_cast<u32>(exits.size()); }
  [[nodiscard]] std::span<const Slice> slices_of(u32 piece) const noexcept {
    return {slices.data() + first_slice[piece], slices.data() + first_slice[piece + 1]};
  }
  [[nodiscard]] size_t memory() const noexcept { return heap_bytes(spine, place, slices, first_slice, exits); }
};

}  // namespace pngr
