// The large-scale make-up of haplotypes: copies of repeats, and what is new, missing or turned.
//
// The reference is folded into an axis on which each of its nodes lies once. A walk that goes back along that axis
// starts another copy, so copies are found alike whether the reference has one or many.
#pragma once
#include "scene/locus.h"

namespace pngr::scene {

enum class Trait : u8 { optional, novel, inverted, deleted };

// Places are in the row's own bases, with its walks laid end to end.
struct Structure {
  struct Copy {
    Interval bases;
    size_t repeat = 0;
    bool whole = false;    // more than half of the unit
    bool is_long = false;  // it has an optional segment
  };
  struct Feature {
    Interval bases;
    Trait trait;
  };

  std::vector<Copy> copies;
  std::vector<Feature> features;
  // Of the first repeat: the row does not reach across it, or has unaligned sequence that could hide a copy.
  bool may_have_more = false;

  [[nodiscard]] u64 count(size_t repeat) const noexcept;  // of whole copies
};

struct Structures {
  std::vector<Interval> repeats;   // their units on the axis, the most repeated bases first
  std::vector<Interval> optional;  // parts of units that some copies lack
  std::vector<Interval> folds;     // what the reference itself leaps over
  std::vector<Structure> rows;
  bool uncountable = false;  // there is a repeat, but most rows may have more of it, so it is left out
};

// Each row lists walks of format 2, and the first is the reference's. Features too small to see beside the whole locus
// are left out.
[[nodiscard]] Structures find_structures(const Locus& locus, std::span<const std::vector<u32>> rows);

}  // namespace pngr::scene
