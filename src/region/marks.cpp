#include "region/marks.h"

#include <map>

namespace pngr::region {
namespace {

struct Paint {
  u8 rank = 0;  // the interval beats a flank, and a flank a stray; of equals, the first visit counts
  Role role = Role::stray;
  bool is_first = false;
  bool is_last = false;

  void cover(Paint other) noexcept {
    if (other.rank <= rank) return;
    rank = other.rank;
    role = other.role;
  }
};

// Follows the queried path through a tile. Only the nodes with the interval's ends in them are painted base by base.
class Painter {
 public:
  Painter(const WalkedTile& tile, const Target& target) : tile_(&tile), target_(&target), nodes_(tile.nodes.size()) {
    for_each_queried_step(tile, target,
                          [&](const Piece& piece, u32 place, Interval step) { visit(place, step, piece.reverse); });
  }

  // Calls `found(begin, end, paint)` for the bases of a place that have a role, ascending.
  template <class Found>
  void read(u32 place, const Found& found) const {
    u32 at = tile_->spine_offsets[place];
    if (nodes_[place].rank == kSplit) {
      for (const Paint base : split_.at(place)) {
        found(at, at + 1, base);
        ++at;
      }
    } else if (nodes_[place].rank != 0) {
      found(at, tile_->spine_offsets[place + 1], nodes_[place]);
    }
  }

 private:
  static constexpr u8 kSplit = 4;

  [[nodiscard]] Paint anchor_paint(u64 at, bool reverse) const noexcept {
    if (at < target_->bases.start) return {2, Role::left};
    if (at >= target_->bases.end) return {2, Role::right};
    return {3, reverse ? Role::against : Role::with};
  }

  void visit(u32 place, Interval step, bool reverse) {
    const u64 at = step.start;
    const u64 first = target_->bases.start;
    const u64 last = target_->bases.end - 1;
    if (!step.overlaps(target_->window)) {
      nodes_[place].cover({1, Role::stray});
    } else if (nodes_[place].rank != kSplit && !step.overlaps({first, first + 1}) && !step.overlaps({last, last + 1})) {
      nodes_[place].cover(anchor_paint(at, reverse));
    } else {
      std::vector<Paint>& bases = split_.try_emplace(place, step.length(), nodes_[place]).first->second;
      nodes_[place].rank = kSplit;
      for (size_t i = 0; i < bases.size(); ++i) {
        Paint& base = bases[reverse ? bases.size() - 1 - i : i];
        base.cover(anchor_paint(at + i, reverse));
        base.is_first |= at + i == first;
        base.is_last |= at + i == last;
      }
    }
  }

  const WalkedTile* tile_;
  const Target* target_;
  std::vector<Paint> nodes_;  // by place
  std::map<u32, std::vector<Paint>> split_;
};

}  // namespace

Target::Target(const Region& region, u64 context)
    : fragments(region.fragments), bases{UINT64_MAX, 0}, window(widened(region.bases, context)) {
  for (const reader::PathInterval& part : region.covered(region.bases)) {
    bases = {std::min(bases.start, part.bases.start), std::max(bases.end, part.bases.end)};
  }
}

const PathInfo* Target::fragment(PathId path) const noexcept {
  const reader::NamedPath* const found = fragments.find(path);
  return found == nullptr ? nullptr : &found->info;
}

std::vector<std::pair<u64, u32>> queried_pieces(const WalkedTile& tile, const Target& target) {
  std::vector<std::pair<u64, u32>> found;
  for (u32 piece = 0; piece < tile.pieces.size(); ++piece) {
    if (const PathInfo* info = target.fragment(tile.pieces[piece].path)) {
      found.emplace_back(info->start + tile.pieces[piece].offset, piece);
    }
  }
  std::ranges::sort(found);
  return found;
}

void TileMarks::mark(const WalkedTile& tile, const Target& target) {
  const Painter painter(tile, target);
  marks.clear();
  sums.clear();
  sums.reserve(tile.spine_offsets.size());
  Sums total{};
  for (u32 place = 0; place < tile.walks.spine.size(); ++place) {
    sums.push_back(total);
    painter.read(place, [&](u32 begin, u32 end, Paint paint) {
      const bool plain = !paint.is_first && !paint.is_last;
      total.marked += end - begin;
      if (plain) total.by_role[static_cast<size_t>(paint.role)] += end - begin;
      Mark* const last = marks.empty() ? nullptr : &marks.back();
      if (plain && last != nullptr && last->end == begin && last->role == paint.role && !last->is_first &&
          !last->is_last) {
        last->end = end;
        if (begin == sums.back().bases) --sums.back().marks;
      } else {
        marks.push_back({begin, end, paint.role, paint.is_first, paint.is_last});
      }
    });
    total.marks = static_cast<u32>(marks.size());
    total.bases = tile.spine_offsets[place + 1];
  }
  sums.push_back(total);
}

}  // namespace pngr::region
