#include "region/alignment.h"

#include "base/fail.h"

namespace pngr::region {
namespace {

Handle end_step(const Span& span, bool last) {
  const Handle handle =
      span.tile->handle(span.tile->walks.spine[last == span.reverse ? span.slice.begin : span.slice.end - 1]);
  return span.reverse ? flipped(handle) : handle;
}

// The track's `length` bases at `own` are the window's at `start`.
void add_match(Track& track, u32 start, u32 own, u32 length) {
  if (!track.matches) {
    track.matches = true;
    track.first = start;
    track.own_first = own;
  } else if (start != track.end || own != track.own_end) {
    track.detours.push_back({static_cast<u32>(track.end), start, track.own_end, own});
  }
  track.end = start + length;
  track.own_end = own + length;
}

// Gives a pass's matches to its track, but those that lie behind it to a further copy.
class Follower {
 public:
  explicit Follower(Track& main) noexcept : main_(&main) {}

  void match(u32 start, u32 own, u32 length, bool one_node) {
    const auto behind = static_cast<u32>(std::clamp<i64>(main_->end - start, 0, length));
    if (behind != 0) {
      if (!in_copy_ || start < copies.back().end) begin_copy();
      spans_nodes_ |= !one_node || copies.back().matches;
      add_match(copies.back(), start, own, behind);
    }
    if (behind == length) return;
    in_copy_ = false;
    add_match(*main_, start + behind, own + behind, length - behind);
  }

  std::vector<Track> copies;

 private:
  // A single node holds no site, and a loop over one may be taken millions of times.
  void begin_copy() {
    if (!spans_nodes_) copies.pop_back();
    Track& copy = copies.emplace_back(Track{main_->pass, main_->turned, true});
    copy.pass.open_before = copy.pass.open_after = false;
    in_copy_ = true;
    spans_nodes_ = false;
  }

  Track* main_;
  bool in_copy_ = false;
  bool spans_nodes_ = true;  // the last copy does
};

}  // namespace

Aligner::Aligner(const LoadedPasses& loaded, const Target& window, const reader::NamedPath& fragment)
    : loaded_(&loaded) {
  for (const auto& tile : loaded.tiles()) places_.push_back(match_places(*tile, window, fragment.id));
  const std::vector<Pass>& passes = loaded.found().passes;
  const auto own = std::ranges::find_if(passes, [&](const Pass& pass) {
    return pass.path == fragment.id && pass.bases.start <= window.bases.start && pass.bases.end >= window.bases.end;
  });
  if (own == passes.end()) corrupt("its tiles lack a part of {}. Fetch the archive again.", fragment.info.name());
  const std::vector<Span> spans = loaded.spans(*own);
  if (bases_.start == fragment.info.start) first_step_ = end_step(spans.front(), false);
  if (bases_.end == fragment.info.interval().end) last_step_ = end_step(spans.back(), true);
  std::vector<Track> tracks;
  follow(*own, false, tracks);
  reference_ = std::move(tracks.front());
}

std::vector<Aligner::Place> Aligner::match_places(const WalkedTile& tile, const Target& window, PathId fragment) {
  std::vector<Place> places(tile.records.size());
  std::vector<bool> seen(places.size());
  for_each_queried_step(tile, window, [&](const Piece& piece, u32 place, Interval step) {
    const bool inside = piece.path == fragment && step.overlaps(window.bases);
    if (inside) bases_ = {std::min(bases_.start, step.start), std::max(bases_.end, step.end)};
    const Match direction = piece.reverse ? Match::against : Match::with;
    places[place] = {.coordinate = step.start, .match = inside && !seen[place] ? direction : Match::none};
    seen[place] = true;
  });
  const std::vector<u32>& offsets = tile.spine_offsets;
  const auto follows = [&](u32 place) {
    const Place& before = places[place - 1];
    const Place& after = places[place];
    if (before.match != after.match) return false;
    if (after.match == Match::with)
      return before.coordinate + (offsets[place] - offsets[place - 1]) == after.coordinate;
    return after.match == Match::none || after.coordinate + (offsets[place + 1] - offsets[place]) == before.coordinate;
  };
  for (u32 begin = 0, end = 1; begin < places.size(); begin = end++) {
    while (end < places.size() && follows(end)) ++end;
    for (u32 place = begin; place < end; ++place) {
      places[place].block_begin = begin;
      places[place].block_end = end;
    }
  }
  return places;
}

void Aligner::follow(const Pass& pass, bool turned, std::vector<Track>& tracks) const {
  if (pass.bases.length() >= UINT32_MAX) {
    fail(ErrorKind::limit, "{} has over 4 Gb in one region, too much for an allele", loaded_->found().names[pass.name]);
  }
  Track track{pass, turned};
  const std::vector<Span> spans = loaded_->spans(pass, turned);
  track.detours.reserve(spans.size());
  const bool starts_alike = end_step(spans.front(), false) == first_step_;
  if (starts_alike) add_match(track, 0, 0, 0);
  Follower follower(track);
  u32 own = 0;
  const WalkedTile* tile = nullptr;
  const Place* places = nullptr;
  for (const Span& span : spans) {
    if (span.tile != tile) places = places_[loaded_->tile_index(span.tile->id)].data();
    tile = span.tile;
    const u32* const offsets = tile->spine_offsets.data();
    for (Slice rest = span.slice; rest.begin < rest.end;) {
      const Place& first = places[span.reverse ? rest.end - 1 : rest.begin];
      const Slice block{std::max(rest.begin, first.block_begin), std::min(rest.end, first.block_end)};
      const u32 length = offsets[block.end] - offsets[block.begin];
      if (first.match == (span.reverse ? Match::against : Match::with)) {
        follower.match(static_cast<u32>(first.coordinate - bases_.start), own, length, block.end - block.begin == 1);
      }
      own += length;
      rest = span.reverse ? Slice{rest.begin, block.begin} : Slice{block.end, rest.end};
    }
  }
  if (end_step(spans.back(), true) == last_step_) {
    add_match(track, static_cast<u32>(bases_.length()), own, 0);
    ++track.end;
  }
  if (starts_alike) --track.first;
  tracks.push_back(std::move(track));
  std::ranges::move(follower.copies, std::back_inserter(tracks));
}

void Aligner::align(const Pass& pass, std::vector<Track>& tracks) const {
  const bool is_reference = pass.path == reference_.pass.path && pass.bases == reference_.pass.bases;
  const bool turned = !is_reference && pass.row && pass.row->reverse;
  const size_t main = tracks.size();
  follow(pass, turned, tracks);
  const u64 head = tracks[main].own_first;
  const u64 tail = pass.bases.length() - tracks[main].own_end;
  for (const Interval part : {Interval{pass.bases.start, pass.bases.start + (turned ? tail : head)},
                              Interval{pass.bases.end - (turned ? head : tail), pass.bases.end}}) {
    if (part.empty()) continue;
    Pass end = pass;
    end.bases = part;
    end.open_before &= part.start == pass.bases.start;
    end.open_after &= part.end == pass.bases.end;
    follow(end, !turned, tracks);
  }
  const auto unmatched = std::ranges::remove(std::span(tracks).subspan(main), false, &Track::matches);
  tracks.resize(tracks.size() - unmatched.size());
}

}  // namespace pngr::region
