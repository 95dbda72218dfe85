// Where passes leave a window of the queried path and come back to it. Only a node that the queried path visits once
// can be matched, so a pass has one alignment, and no search is needed.
#pragma once
#include "region/marks.h"
#include "region/spans.h"

namespace pngr::region {

// A track leaves the window after one base and rejoins it at the next or a later one.
// Both kinds of position count from 0: in the window's whole nodes, and in the track.
struct Detour {
  u32 leaves;
  u32 rejoins;
  u32 own_start;
  u32 own_end;
};

// A pass, read in the direction of the queried path; or a part of one that turns back, or goes over bases again.
struct Track {
  Pass pass;
  bool turned = false;
  bool inserted = false;  // it goes over bases again, so to the track of its pass it is part of a detour
  bool matches = false;
  i64 first = 0;  // the first base of the window that it matches; -1 if it starts as the queried path does
  i64 end = 0;    // after the last; one more if it ends as the queried path does
  u32 own_first = 0;
  u32 own_end = 0;
  std::vector<Detour> detours;
};

// The passes must be those of `window`, with no context, and `window` must lie within `fragment`.
class Aligner {
 public:
  Aligner(const LoadedPasses& loaded, const Target& window, const reader::NamedPath& fragment);

  [[nodiscard]] Interval bases() const noexcept { return bases_; }  // the window, in whole nodes
  [[nodiscard]] const Track& reference() const noexcept { return reference_; }
  // Appends the track of the pass, those of its further copies, and those of any ends that run the other way.
  void align(const Pass& pass, std::vector<Track>& tracks) const;

 private:
  enum class Match : u8 { none, with, against };
  // Places that follow each other on the spine and on the queried path, or that match nothing, make a block.
  struct Place {
    u64 coordinate = 0;
    u32 block_begin = 0;
    u32 block_end = 0;
    Match match = Match::none;
  };

  [[nodiscard]] std::vector<Place> match_places(const WalkedTile& tile, const Target& window, PathId fragment);
  // Appends the track of the pass, even if it matches nothing, and then those of its further copies.
  void follow(const Pass& pass, bool turned, std::vector<Track>& tracks) const;

  const LoadedPasses* loaded_;
  std::vector<std::vector<Place>> places_;  // for each tile
  Interval bases_{UINT64_MAX, 0};
  Handle first_step_ = kPathEnd;  // of the fragment, if the window holds it
  Handle last_step_ = kPathEnd;
  Track reference_;
};

}  // namespace pngr::region
