// A region whose name has been looked up.
#pragma once
#include <string>

#include "region/fragments.h"

namespace pngr::region {

struct Region {
  std::string label;  // as typed
  // Every path of the queried name, by start; never empty. In format 1 these are manifests, and `id` is their place.
  Fragments fragments;
  Interval bases;  // may reach past the fragments, or lie between them

  [[nodiscard]] const PathInfo& info() const noexcept { return fragments.begin()->info; }
  [[nodiscard]] std::string name() const { return info().name(); }
  // From the first base of the fragments to their last.
  [[nodiscard]] Interval extent() const noexcept { return fragments.extent(); }
  // The parts of `within` that lie on fragments, ascending.
  [[nodiscard]] std::vector<reader::PathInterval> covered(Interval within) const;
  // The parts of `bases` that lie on none.
  [[nodiscard]] std::vector<Interval> gaps() const;
  // A sentence for the user about `gaps()`; empty if there are none.
  [[nodiscard]] std::string gap_note() const;
};

// "0-20, 1000-1021", for messages; a long list is cut short.
[[nodiscard]] std::string intervals_text(std::span<const Interval> intervals);

// `bases` with `margin` more on each side, as far as coordinates go.
[[nodiscard]] Interval widened(Interval bases, u64 margin) noexcept;

}  // namespace pngr::region
