#include "region/cover.h"

#include "base/fail.h"

namespace pngr::region {
namespace {

bool same_pass(u64 gap, u64 stray) noexcept { return gap <= kMaxGap && stray <= kMaxStray; }

// Reads a piece in the direction of its path.
template <bool kReverse>
class PieceScan {
 public:
  PieceScan(const WalkedTile& tile, const TileMarks& marks, u32 piece, std::vector<Cover>& covers)
      : marks_(&marks), slices_(tile.walks.slices_of(piece)), covers_(&covers), at_(tile.pieces[piece].offset) {
    TileId before = tile.inlets[tile.piece_inlets[piece]].from_tile;
    TileId after = tile.successor_tiles[tile.walks.exits[piece].edge];
    if (kReverse) std::swap(before, after);
    cover_ = &covers.emplace_back(Cover{tile.pieces[piece].path, before, after, {at_, at_}});
    may_skip_ = tile.piece_lengths[piece] <= kMaxGap;
  }

  void run() {
    for (size_t next = 0; next < slices_.size();) {
      if (read_marks(slice(next++)) && may_skip_) next = skip_alike(next);
    }
    cover_->known.end = at_;
  }

 private:
  [[nodiscard]] Slice slice(size_t index) const noexcept {
    return slices_[kReverse ? slices_.size() - 1 - index : index];
  }

  // Says whether the slice has any.
  bool read_marks(Slice slice) {
    const TileMarks::Sums& begin = marks_->sums[slice.begin];
    const TileMarks::Sums& end = marks_->sums[slice.end];
    const bool any = begin.marked != end.marked;
    if (any) {
      const std::vector<Mark>& marks = marks_->marks;
      const u32 last = end.marks + (end.marks < marks.size() && marks[end.marks].begin < end.bases ? 1 : 0);
      for (u32 i = 0; i < last - begin.marks; ++i) {
        const Mark& mark = marks[kReverse ? last - 1 - i : begin.marks + i];
        const u32 low = std::max(mark.begin, begin.bases);
        const u32 high = std::min(mark.end, end.bases);
        const u64 start = at_ + (kReverse ? end.bases - high : low - begin.bases);
        meet(mark, {start, start + (high - low)});
      }
    }
    at_ += end.bases - begin.bases;
    return any;
  }

  // Passes over slices in which only the role last met occurs, by their sums alone. It stops before the last of them
  // that has marks, so that the exact end of that role is then read.
  size_t skip_alike(size_t first) {
    const TileMarks::Sums* const sums = marks_->sums.data();
    const auto role = static_cast<size_t>(role_);
    u64 bases = 0;
    u64 marked = 0;
    size_t next = first;
    for (; next < slices_.size(); ++next) {
      const TileMarks::Sums& begin = sums[slice(next).begin];
      const TileMarks::Sums& end = sums[slice(next).end];
      if (end.marked - begin.marked != end.by_role[role] - begin.by_role[role]) break;
      bases += end.bases - begin.bases;
      marked += end.marked - begin.marked;
    }
    for (const u64 all = marked; all != 0 && marked == all;) {
      const Slice last = slice(--next);
      bases -= sums[last.end].bases - sums[last.begin].bases;
      marked -= sums[last.end].marked - sums[last.begin].marked;
    }
    at_ += bases;
    if (role_ == Role::stray) add_stray(marked);
    if (role_ >= Role::with)
      cover_->draft.balance += agrees(role_) ? static_cast<i64>(marked) : -static_cast<i64>(marked);
    return next;
  }

  static bool agrees(Role role) noexcept { return (role == Role::with) != kReverse; }

  void add_stray(u64 bases) noexcept {
    cover_->stray_after += bases;
    if (!cover_->has_anchors()) cover_->stray_before += bases;
  }

  void meet(const Mark& mark, Interval bases) {
    role_ = mark.role;
    if (role_ == Role::stray) return add_stray(bases.length());
    if (cover_->has_anchors() && !same_pass(bases.start - cover_->draft.anchors.end, cover_->stray_after)) {
      cover_->known.end = bases.start;
      cover_ = &covers_->emplace_back(Cover{cover_->path, 0, cover_->tile_after, {bases.start, bases.start}});
    }
    cover_->stray_after = 0;
    Draft draft{.anchors = bases};
    if (role_ < Role::with) {
      draft.flanks = bases;
      draft.first_flank = draft.last_flank = role_;
    } else {
      const bool forward = agrees(role_);
      draft.shares = true;
      draft.row = bases;
      draft.balance = forward ? static_cast<i64>(bases.length()) : -static_cast<i64>(bases.length());
      draft.low_agrees = draft.high_agrees = forward;
      draft.low_grows = !(forward ? mark.is_first : mark.is_last);
      draft.high_grows = !(forward ? mark.is_last : mark.is_first);
    }
    cover_->draft.append(draft);
  }

  const TileMarks* marks_;
  std::span<const Slice> slices_;
  std::vector<Cover>* covers_;
  Cover* cover_;
  u64 at_;
  Role role_ = Role::stray;
  bool may_skip_;  // no gap inside the piece is long enough to end a pass
};

// `later` starts where `cover` ends.
bool join(Cover& cover, const Cover& later) {
  if (cover.has_anchors() && later.has_anchors() &&
      !same_pass(later.draft.anchors.start - cover.draft.anchors.end, cover.stray_after + later.stray_before)) {
    return false;
  }
  if (!cover.has_anchors()) cover.stray_before += later.stray_before;
  cover.stray_after = later.stray_after + (later.has_anchors() ? 0 : cover.stray_after);
  if (later.has_anchors()) cover.draft.append(later.draft);
  cover.known.end = later.known.end;
  cover.tile_after = later.tile_after;
  return true;
}

}  // namespace

void Draft::append(const Draft& later) noexcept {
  if (anchors.empty()) {
    *this = later;
    return;
  }
  if (later.shares) {
    if (!shares) {
      row.start = later.low_grows && !flanks.empty() ? flanks.end : later.row.start;
      low_grows = later.low_grows && flanks.empty();
      low_agrees = later.low_agrees;
    }
    shares = true;
    row.end = later.row.end;
    high_grows = later.high_grows;
    high_agrees = later.high_agrees;
    balance += later.balance;
  } else if (shares) {
    if (high_grows) row.end = later.flanks.start;
    high_grows = false;
  } else if (!jumps && (last_flank != later.first_flank || later.jumps)) {
    jumps = true;
    row = last_flank != later.first_flank ? Interval{flanks.end, later.flanks.start} : later.row;
  }
  if (!later.flanks.empty()) {
    if (flanks.empty()) {
      flanks.start = later.flanks.start;
      first_flank = later.first_flank;
    }
    flanks.end = later.flanks.end;
    last_flank = later.last_flank;
  }
  anchors.end = later.anchors.end;
}

std::optional<Row> Draft::trimmed() const noexcept {
  if (shares) return Row{row, low_agrees == high_agrees ? !low_agrees : balance < 0};
  if (jumps) return Row{row, first_flank == Role::right};
  return std::nullopt;
}

void scan_piece(const WalkedTile& tile, const TileMarks& marks, u32 piece, std::vector<Cover>& covers) {
  if (tile.pieces[piece].reverse) {
    PieceScan<true>(tile, marks, piece, covers).run();
  } else {
    PieceScan<false>(tile, marks, piece, covers).run();
  }
}

void join_covers(std::vector<Cover>& covers) {
  struct Key {
    PathId path;
    u32 cover;
    u64 start;
  };
  std::vector<Key> order;
  order.reserve(covers.size());
  for (const Cover& cover : covers) order.push_back({cover.path, static_cast<u32>(order.size()), cover.known.start});
  std::ranges::sort(order, {}, [](const Key& key) { return std::pair(key.path, key.start); });

  std::vector<Cover> joined;
  for (const Key& key : order) {
    const Cover& cover = covers[key.cover];
    Cover* const last = joined.empty() || joined.back().path != cover.path ? nullptr : &joined.back();
    if (cover.known.empty() || (last != nullptr && last->known.end > cover.known.start)) {
      corrupt("the pieces of path {} overlap at its base {}", cover.path, cover.known.start);
    }
    if (last == nullptr || last->known.end != cover.known.start || !join(*last, cover)) joined.push_back(cover);
  }
  covers = std::move(joined);
}

}  // namespace pngr::region
