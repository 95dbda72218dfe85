// What is known of a stretch of one path. Pieces become covers, and covers that touch are joined, in any grouping, so
// tiles can be scanned one at a time and then let go. Positions count from the path's first base.
#pragma once
#include "region/marks.h"
#include "region/passes.h"

namespace pngr::region {

// A pass so far, with what trimming needs to know of it.
struct Draft {
  Interval anchors;  // from its first anchor to its last; empty if it has none
  Interval flanks;   // from its first flank base to its last
  Interval row;      // if `shares`, its copies of the interval's bases, grown to the flanks; if `jumps`, the first jump
  i64 balance = 0;   // those copies that run with the queried path, less those that run against it
  bool shares = false;
  bool jumps = false;  // it goes from one flank to the other
  bool low_agrees = false;
  bool high_agrees = false;
  bool low_grows = false;  // this end of `row` is not the interval's, and no flank has been seen beyond it
  bool high_grows = false;
  Role first_flank = Role::left;
  Role last_flank = Role::left;

  void append(const Draft& later) noexcept;
  [[nodiscard]] std::optional<Row> trimmed() const noexcept;
};

struct Cover {
  PathId path = 0;
  TileId tile_before = 0;  // where the path is just outside `known`
  TileId tile_after = 0;
  Interval known;
  u64 stray_before = 0;  // the draft's first anchor; with no anchor, both count all of `known`
  u64 stray_after = 0;
  Draft draft;

  [[nodiscard]] bool has_anchors() const noexcept { return !draft.anchors.empty(); }
};

// Appends a cover for each pass in a piece, or one if it has none.
void scan_piece(const WalkedTile& tile, const TileMarks& marks, u32 piece, std::vector<Cover>& covers);

// Sorts by path and position, and joins the covers that touch, unless they hold different passes.
void join_covers(std::vector<Cover>& covers);

}  // namespace pngr::region
