#include "region/pass_finder.h"

#include <map>
#include <set>

#include "base/fail.h"
#include "region/cover.h"
#include "region/tile_queue.h"

namespace pngr::region {
namespace {

// The tiles of the windows' stretches, in the order in which they are first met.
std::vector<TileId> window_tiles(reader::Format2Reader& reader, std::span<const Region> regions, u64 context) {
  std::vector<reader::PathInterval> stretches;
  for (const Region& region : regions) {
    for (const reader::PathInterval& part : region.covered(widened(region.bases, context))) {
      reader.learn_route(*region.fragments.find(part.path));  // this reader may not be the one that resolved the name
      stretches.push_back(part);
    }
  }
  std::vector<TileId> tiles;
  std::set<TileId> seen;
  for (const std::vector<format2::TileSpan>& spans : reader.locate(stretches)) {
    for (const format2::TileSpan& span : spans) {
      if (seen.insert(span.tile).second) tiles.push_back(span.tile);
    }
  }
  return tiles;
}

bool touch(const Cover& cover, const Cover& later) {
  return cover.path == later.path && cover.known.end == later.known.start;
}

}  // namespace

class PassFinder::Search {
 public:
  Search(reader::Format2Reader& reader, Region region, PassOptions options)
      : reader_(&reader),
        region_(std::move(region)),
        options_(std::move(options)),
        target_(region_, options_.context),
        queue_(reader) {
    std::ranges::sort(options_.samples);
  }

  Passes finish() {
    if (!located_) queue_.add(window_tiles(*reader_, {&region_, 1}, options_.context));
    located_ = true;
    while (const auto tile = queue_.next()) {
      scan(*tile);
      if (++scanned_ % kTilesAtOnce == 0 || queue_.done()) join_covers(covers_);
      if (queue_.done()) queue_unknown_parts();
    }
    return collect();
  }

 private:
  void scan(const WalkedTile& tile) {
    marks_.mark(tile, target_);
    for (u32 piece = 0; piece < tile.pieces.size(); ++piece) {
      const PathId path = tile.pieces[piece].path;
      if (!keeps(path)) continue;
      scan_piece(tile, marks_, piece, covers_);
      if (options_.legs) legs_.push_back({tile.pieces[piece].offset, path, tile.id, piece});
    }
  }

  bool keeps(PathId path) {
    if (options_.samples.empty()) return true;
    if (const auto known = kept_.find(path); known != kept_.end()) return known->second;
    const bool selected = is_selected(reader_->path(path), options_.samples);
    return kept_[path] = selected;
  }

  // Every anchor has been seen by now. What remains is to learn which of them belong to one pass.
  void queue_unknown_parts() {
    std::vector<TileId> wanted;
    const Cover* open = nullptr;  // the last cover with anchors
    u64 stray = 0;
    for (const Cover& cover : covers_) {
      stray += cover.stray_before;
      if (!cover.has_anchors()) continue;
      if (open != nullptr && open->path == cover.path && !touch(*open, cover) && stray <= kMaxStray &&
          cover.draft.anchors.start - open->draft.anchors.end <= kMaxGap) {
        wanted.push_back(open->tile_after);
        wanted.push_back(cover.tile_before);
      }
      if (options_.tails) want_tails(cover, wanted);
      open = &cover;
      stray = cover.stray_after;
    }
    if (wanted.empty()) return;
    sort_unique(wanted);
    const std::set<TileId> scanned(queue_.ids().begin(), queue_.ids().end());
    for (const TileId id : wanted) {
      if (scanned.contains(id)) corrupt("a path enters tile {}, which does not go on with it", id);
    }
    queue_.add(wanted);
  }

  void want_tails(const Cover& cover, std::vector<TileId>& wanted) {
    const bool is_first = &cover == covers_.data() || !touch(*(&cover - 1), cover);
    const bool is_last = &cover == &covers_.back() || !touch(cover, *(&cover + 1));
    const u64 length = reader_->path(cover.path).length;
    if (is_first && cover.known.start > 0 && may_start_here(cover)) wanted.push_back(cover.tile_before);
    if (is_last && cover.known.end < length && may_end_here(cover, length)) wanted.push_back(cover.tile_after);
  }

  static bool may_start_here(const Cover& cover) {
    return cover.stray_before == 0 && cover.draft.anchors.start <= kMaxGap;
  }
  static bool may_end_here(const Cover& cover, u64 length) {
    return cover.stray_after == 0 && length - cover.draft.anchors.end <= kMaxGap;
  }

  Passes collect() {
    Passes found;
    const auto by_place = [](const Leg& leg) { return std::pair(leg.path, leg.start); };
    std::ranges::sort(legs_, {}, by_place);
    auto leg = legs_.begin();
    for (const Cover& cover : covers_) {
      if (!cover.has_anchors()) continue;
      if (found.passes.empty() || found.passes.back().path != cover.path) {
        found.paths.push_back(reader_->path(cover.path));
        found.names.push_back(found.paths.back().name());
      }
      Pass& pass = found.passes.emplace_back(make_pass(cover, found.paths.back()));
      pass.name = static_cast<u32>(found.paths.size() - 1);
      if (!options_.legs) continue;
      while (leg + 1 != legs_.end() && by_place(leg[1]) <= std::pair(cover.path, cover.draft.anchors.start)) ++leg;
      pass.first_leg = static_cast<u32>(found.legs.size());
      for (auto on = leg; on != legs_.end() && by_place(*on) < std::pair(cover.path, cover.draft.anchors.end); ++on) {
        found.legs.push_back(*on);
      }
      pass.end_leg = static_cast<u32>(found.legs.size());
    }
    sort_passes(found);
    note_loops(found);
    return found;
  }

  static Pass make_pass(const Cover& cover, const PathInfo& info) {
    if (cover.known.end > info.length) corrupt("a piece of {} lies past the path's end", info.name());
    const auto placed = [&](Interval offsets) {
      return Interval{info.start + offsets.start, info.start + offsets.end};
    };
    Pass pass{.path = cover.path, .bases = placed(cover.draft.anchors), .row = cover.draft.trimmed()};
    if (pass.row) pass.row->bases = placed(pass.row->bases);
    pass.open_before = cover.known.start > 0 || !may_start_here(cover);
    pass.open_after = cover.known.end < info.length || !may_end_here(cover, info.length);
    return pass;
  }

  void sort_passes(Passes& found) const {
    const auto key = [&](const Pass& pass) {
      const PathInfo& info = found.info(pass);
      return std::tuple(target_.fragment(pass.path) == nullptr, std::string_view(info.sample), info.haplotype,
                        std::string_view(info.contig), pass.bases.start);
    };
    std::ranges::stable_sort(found.passes, {}, key);
  }

  void note_loops(Passes& found) const {
    std::vector<Interval> rows;
    for (const Pass& pass : found.passes) {
      if (target_.fragment(pass.path) != nullptr && pass.row) rows.push_back(pass.row->bases);
    }
    const auto outside = [&](Interval row) { return row.start < region_.bases.start || row.end > region_.bases.end; };
    if (std::ranges::none_of(rows, outside)) return;
    found.notes.push_back(text("{}: {} itself loops through this region, so its own rows are {}", region_.label,
                               region_.name(), intervals_text(rows)));
  }

  reader::Format2Reader* reader_;
  Region region_;
  PassOptions options_;
  Target target_;
  bool located_ = false;
  TileQueue queue_;
  size_t scanned_ = 0;
  TileMarks marks_;
  std::vector<Cover> covers_;
  std::vector<Leg> legs_;
  std::map<PathId, bool> kept_;
};

PassFinder::PassFinder(reader::Format2Reader& reader, Region region, PassOptions options)
    : search_(std::make_unique<Search>(reader, std::move(region), std::move(options))) {}
PassFinder::PassFinder(PassFinder&&) noexcept = default;
PassFinder& PassFinder::operator=(PassFinder&&) noexcept = default;
PassFinder::~PassFinder() = default;

Passes PassFinder::finish() { return search_->finish(); }

size_t prefetch_regions(reader::Format2Reader& reader, std::span<const Region> regions, u64 context) {
  constexpr u64 kBasesAtOnce = 8'000'000;  // a few megabytes of tiles
  size_t count = 0;
  for (u64 bases = 0; count < regions.size(); ++count) {
    bases += std::min(widened(regions[count].bases, context).length(), kBasesAtOnce) + reader.root().window_size;
    if (bases > kBasesAtOnce) break;
  }
  if (count < 2) return 1;  // a region on its own reads as it goes
  reader.prefetch_tiles(window_tiles(reader, regions.first(count), context));
  return count;
}

}  // namespace pngr::region
