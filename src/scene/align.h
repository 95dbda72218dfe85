// Lays each walk along the reference and names its differences. Unlike the sites of a VCF, these stay small inside a
// repeat or under a long deletion, since each walk is compared by itself.
#pragma once
#include "scene/locus.h"

namespace pngr::scene {

enum class Change : u8 { substitution, insertion, deletion, inversion, duplication, replacement };
inline constexpr size_t kChangeCount = 6;
inline constexpr u64 kStructuralBases = 50;
inline constexpr size_t kMostPlainSteps = 6;  // an allele of more nodes is treated as one piece

struct Variant {
  u32 from = 0;  // it takes the place of the reference's steps from here up to `to`
  u32 to = 0;
  Interval bases;
  std::vector<Step> steps;
  u64 length = 0;  // of `steps`, in bases
  Change change = Change::substitution;
  bool silent = false;     // other nodes, but the same bases
  bool varies = false;     // some carriers have another version of it, as long to within 5%
  std::vector<u32> walks;  // that have it

  [[nodiscard]] u64 size() const noexcept { return std::max(length, bases.length()); }
  [[nodiscard]] bool touches(Interval view) const noexcept {
    return bases.empty() ? bases.start >= view.start && bases.start < view.end : bases.overlaps(view);
  }
};

struct AlignedWalk {
  Interval bases;             // of the reference; none if it shares no step with that
  std::vector<u32> variants;  // from left to right
};

struct Alignment {
  std::vector<Variant> variants;  // those that touch the locus
  std::vector<AlignedWalk> walks;
  u64 repeated_bases = 0;  // of the reference, on nodes that it has visited before
};

// Time is linear in the steps, but for a search among the reference's visits to a node.
[[nodiscard]] Alignment align(const Locus& locus);

}  // namespace pngr::scene
