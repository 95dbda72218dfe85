// Small differences counted in bins, for rows too long to mark each one.
#pragma once
#include "scene/rows.h"

namespace pngr::scene {

// Bins lie on round coordinates, so they stay put while the view is panned.
class Bins {
 public:
  // Counts the variants of fewer than `below` bases.
  Bins(const Drawing& drawing, std::span<const Row> rows, float width, u64 below);

  void explain(std::vector<LegendEntry>& legend) const;
  // The same rows, once they are placed.
  void draw(std::span<const Row> rows, Scene& scene) const;

 private:
  struct Cell {
    u32 bin;
    u32 differences;
  };

  const Drawing* drawing_;
  u64 bases_ = 0;  // in a bin
  u64 first_ = 0;
  u64 step_ = 1;                          // differences from one shade to the next
  std::vector<std::vector<Cell>> cells_;  // by walk
};

}  // namespace pngr::scene
