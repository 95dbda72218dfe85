// The passes of a region and their trimmed rows. Definitions: docs/regions.md.
#pragma once
#include <array>
#include <optional>

#include "region/region.h"

namespace pngr::region {

inline constexpr u64 kDefaultContext = 100;
inline constexpr u64 kMaxGap = 1'000'000;  // bases of a path between two anchors of one pass
inline constexpr u64 kMaxStray = 1'000;    // of those, bases on the queried path's other nodes

struct PassOptions {
  u64 context = kDefaultContext;
  // Keeps only these, each a sample, `sample#haplotype` or a path's whole name. Empty keeps all.
  std::vector<std::string> samples;
  bool legs = true;    // false if nothing will be spelled, which saves their memory
  bool tails = false;  // reads on past each pass until `Pass::open_*` are certain
};

// One piece of a tile, as part of a path.
struct Leg {
  u64 start = 0;  // bases of the path before it, as `Piece::offset`
  PathId path = 0;
  TileId tile = 0;
  u32 piece = 0;
};

// A pass, trimmed to the interval.
struct Row {
  Interval bases;        // in its path's coordinates; empty where the interval is deleted
  bool reverse = false;  // strand `-`: its path runs against the queried one
};

struct Pass {
  PathId path = 0;
  u32 name = 0;    // index into `Passes::paths` and `Passes::names`
  Interval bases;  // whole nodes, in its path's coordinates
  std::optional<Row> row;
  u32 first_leg = 0;  // `Passes::legs` from here to `end_leg` spell it, and may reach past its ends
  u32 end_leg = 0;
  bool open_before = false;  // the path may meet the queried one again before the pass
  bool open_after = false;
};

struct Passes {
  std::vector<Pass> passes;  // the queried path's first, then by sample, haplotype, contig and start
  std::vector<PathInfo> paths;
  std::vector<std::string> names;  // `PathInfo::name()` of each
  std::vector<Leg> legs;           // of each pass in its path's order
  std::vector<std::string> notes;  // sentences that the user should read

  [[nodiscard]] const PathInfo& info(const Pass& pass) const noexcept { return paths[pass.name]; }
  // Coordinates on a pass's path, counted from that path's first base as legs are.
  [[nodiscard]] Interval offsets(const Pass& pass, Interval bases) const noexcept {
    return {bases.start - info(pass).start, bases.end - info(pass).start};
  }
  [[nodiscard]] std::span<const Leg> legs_of(const Pass& pass) const noexcept {
    return {legs.data() + pass.first_leg, legs.data() + pass.end_leg};
  }
};

// The names under which `PassOptions::samples` keeps a path.
[[nodiscard]] std::array<std::string, 3> selectors(const PathInfo& path);
[[nodiscard]] bool is_selected(const PathInfo& path, std::span<const std::string> sorted_samples);

}  // namespace pngr::region
