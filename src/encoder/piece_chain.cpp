#include "encoder/piece_chain.h"

#include "base/fail.h"
#include "io/parallel.h"

namespace pngr::encoder {
namespace {

// In place of a hop's outlet once it has a name. Its rank is then the path, and its bases the offset.
constexpr u32 kNamedForward = UINT32_MAX - 1;
constexpr u32 kNamedReverse = UINT32_MAX;

constexpr u64 kFirstBudget = 1024;
constexpr size_t kStrandsAtOnce = 32;
constexpr size_t kPathsAtOnce = 8;
constexpr size_t kLookAhead = 8;

[[noreturn]] void unmatched(Handle handle) {
  corrupt("the two directions of the paths through node {} do not agree", node_of(handle));
}

// The occurrences of `record` in `range` that go on to `next`, as ranks on that edge, and the edge's first index.
std::pair<Interval, u64> ranks_towards(Bytes record, Interval range, Handle next) {
  PackedRecord packed(record);
  u64 wanted = UINT64_MAX;
  u64 first_index = 0;
  u64 number = 0;
  packed.successors([&](Handle successor, u64 index) {
    if (successor == next) {
      wanted = number;
      first_index = index;
    }
    ++number;
  });
  Interval ranks;
  u64 at = 0;
  packed.runs([&](u32 rank, u64 length) {
    if (rank == wanted) {
      ranks.start += std::min(length, range.start - std::min(at, range.start));
      ranks.end += std::min(length, range.end - at);
    }
    at += length;
    return at < range.end;
  });
  return {ranks, first_index};
}

}  // namespace

PieceChain::PieceChain(const source::Gbz& graph, const Partition& partition)
    : graph_(graph), partition_(partition), tiles_(partition.tile_count()) {}

void PieceChain::add_tile(const NamedTile& tile, std::span<const PieceSum> sums, std::span<const u64> first_indexes) {
  TileLinks& links = tiles_[tile.id - partition_.first_tile];
  u32 pieces = 0;
  for (const Inlet& inlet : tile.inlets) {
    links.entries.push_back({tile.handle(inlet.record), inlet, pieces});
    pieces += inlet.count;
  }
  std::vector<u32> outlet_of(tile.records.edges.size());
  for (u32 record = 0; record < tile.records.size(); ++record) {
    for (u32 edge = tile.records.first_edge(record); edge < tile.records.first_edge(record + 1); ++edge) {
      if (tile.records.edges[edge].target != Records::kOutside) continue;
      outlet_of[edge] = static_cast<u32>(links.outlets.size());
      links.outlets.push_back(
          {{tile.handle(record), tile.successors[edge]}, first_indexes[edge], tile.records.edges[edge].count, {}});
    }
  }
  links.hops.reserve(sums.size());
  for (const PieceSum& sum : sums) links.hops.push_back({outlet_of[sum.exit.edge], sum.exit.rank, sum.weight});
}

const PieceChain::Entry& PieceChain::entry_from(Link link) const {
  const std::vector<Entry>& entries = tiles_[partition_.home(node_of(link.to)).number()].entries;
  const auto key = [](const Entry& entry) { return std::pair(entry.handle, entry.inlet.from); };
  const auto found = std::ranges::lower_bound(entries, std::pair(link.to, link.from), {}, key);
  if (found == entries.end() || key(*found) != std::pair(link.to, link.from)) unmatched(link.to);
  return *found;
}

void PieceChain::join_outlets(u32 tile) {
  for (Outlet& outlet : tiles_[tile].outlets) {
    if (outlet.link.to == kPathEnd || !partition_.is_stored(outlet.link.to)) continue;
    const Entry& entry = entry_from(outlet.link);
    if (entry.inlet.count != outlet.count || entry.inlet.first_index != outlet.first_index) unmatched(outlet.link.to);
    outlet.next = {partition_.home(node_of(outlet.link.to)).number(), entry.first_piece};
  }
}

void PieceChain::start_strands() {
  for (u32 tile = 0; tile < tiles_.size(); ++tile) {
    for (Entry& entry : tiles_[tile].entries) {
      if (entry.inlet.from != kPathEnd && partition_.is_stored(entry.inlet.from)) continue;
      entry.first_strand = static_cast<u32>(strands_.size());
      for (u32 i = 0; i < entry.inlet.count; ++i) strands_.push_back({{tile, entry.first_piece + i}});
    }
  }
}

// In turns, so that the processor can wait for several hops at once. No strand is endless, since no piece has two
// predecessors.
void PieceChain::follow_strands(std::span<Strand> strands) const {
  std::vector<Strand*> open;
  for (Strand& strand : strands) {
    strand.pieces.push_back(strand.first);
    open.push_back(&strand);
  }
  while (!open.empty()) {
    std::erase_if(open, [&](Strand* strand) {
      const PieceAt at = strand->pieces.back();
      const Hop hop = tiles_[at.tile].hops[at.piece];
      const PieceAt next = tiles_[at.tile].outlets[hop.outlet].next;
      if (next.tile != kNone) {
        strand->pieces.push_back({next.tile, next.piece + hop.rank});
        return false;
      }
      strand->end = {at.tile, hop.outlet, hop.rank};
      strand->pieces.shrink_to_fit();
      return true;
    });
  }
}

// `from`, the step before `position`, is kPathEnd or a handle that is not stored.
u32 PieceChain::strand_at(Position position, Handle from) const {
  const std::vector<Entry>& entries = tiles_[partition_.home(node_of(position.handle)).number()].entries;
  const auto end_of = [](const Entry& entry) {
    return std::pair(entry.handle, u64{entry.inlet.first_index} + entry.inlet.count);
  };
  const auto found = std::ranges::upper_bound(entries, std::pair(position.handle, position.index), {}, end_of);
  if (found == entries.end() || found->handle != position.handle || found->inlet.first_index > position.index ||
      found->first_strand == kNone) {
    unmatched(position.handle);
  }
  if (found->inlet.from != from) unmatched(position.handle);
  return found->first_strand + static_cast<u32>(position.index - found->inlet.first_index);
}

// Searches the stored records for the mirror image of `before`, `steps`, `after`.
void PieceChain::find_mirror(Handle before, std::span<const Handle> steps, Handle after, Leg& leg) const {
  const Inlet& inlet = entry_from({mirrored(after), flipped(steps.back())}).inlet;
  Interval range{inlet.first_index, u64{inlet.first_index} + inlet.count};
  for (size_t i = steps.size(); i-- > 0;) {
    const Handle next = mirrored(i == 0 ? before : steps[i - 1]);
    const auto [ranks, first_index] = ranks_towards(graph_.record(flipped(steps[i])), range, next);
    if (ranks.empty()) unmatched(steps[i]);
    range = i == 0 ? ranks : Interval{first_index + ranks.start, first_index + ranks.end};
  }
  const u32 tile = partition_.home(node_of(steps[0])).number();
  const std::vector<Outlet>& outlets = tiles_[tile].outlets;
  const auto outlet = std::ranges::lower_bound(outlets, Link{flipped(steps[0]), mirrored(before)}, {}, &Outlet::link);
  leg.mirrored = true;
  leg.lowest = {tile, static_cast<u32>(outlet - outlets.begin()), static_cast<u32>(range.start)};
  leg.ranks = static_cast<u32>(range.length());
}

// Fails if that takes more than `budget` single steps, which are those on handles that are not stored.
bool PieceChain::follow_sequence(u64 sequence, u64 budget, std::vector<Leg>& legs) const {
  legs.clear();
  Handle before = kPathEnd;
  std::vector<Handle> steps;
  for (Position at = graph_.sequence_start(sequence); at.handle != kPathEnd;) {
    if (legs.size() == strands_.size()) corrupt("a path never ends");
    Leg& leg = legs.emplace_back();
    if (partition_.is_stored(at.handle)) {
      leg.strand = strand_at(at, steps.empty() ? kPathEnd : steps.back());
      const StrandEnd end = strands_[leg.strand].end;
      const Outlet& outlet = tiles_[end.tile].outlets[end.outlet];
      before = outlet.link.from;
      at = {outlet.link.to, outlet.first_index + end.rank};
      continue;
    }
    steps.clear();
    for (; at.handle != kPathEnd && !partition_.is_stored(at.handle); --budget) {
      if (budget == 0) return false;
      steps.push_back(at.handle);
      at = follow_record(graph_.record(at.handle), at.index);
    }
    find_mirror(before, steps, at.handle, leg);
  }
  return true;
}

// One of a path's two sequences is mostly on stored handles. Trying both with a growing budget finds it.
PieceChain::Course PieceChain::course_of(PathId path) const {
  const u64 forward = u64{2} * path;
  const Handle first = graph_.sequence_start(forward).handle;
  Course course{.backwards = first != kPathEnd && !partition_.is_stored(first)};
  for (u64 budget = kFirstBudget; !follow_sequence(forward + (course.backwards ? 1 : 0), budget, course.legs);
       budget *= 2) {
    if (budget > graph_.facts().steps || budget > UINT32_MAX) corrupt("a path never ends");
    course.backwards = !course.backwards;
  }
  return course;
}

// The strands that no course starts are the mirrored legs. Strands that spell the same end on neighbouring ranks and
// can stand in for each other, so sorting both lists pairs them.
void PieceChain::match_mirrors(std::vector<Course>& courses) const {
  std::vector<Leg*> turned;
  std::vector<bool> taken(strands_.size());
  for (Course& course : courses) {
    for (Leg& leg : course.legs) {
      if (leg.mirrored) {
        turned.push_back(&leg);
        continue;
      }
      if (taken[leg.strand]) corrupt("two of its paths lead to the same visit");
      taken[leg.strand] = true;
    }
  }
  std::vector<u32> left;
  for (u32 strand = 0; strand < strands_.size(); ++strand) {
    if (!taken[strand]) left.push_back(strand);
  }
  if (left.size() != turned.size()) corrupt("the two directions of its paths do not agree");
  std::ranges::sort(left, {}, [&](u32 strand) { return strands_[strand].end; });
  std::ranges::stable_sort(turned, {}, &Leg::lowest);
  for (size_t i = 0; i < left.size(); ++i) {
    const StrandEnd end = strands_[left[i]].end;
    Leg& leg = *turned[i];
    if (end.tile != leg.lowest.tile || end.outlet != leg.lowest.outlet || end.rank - leg.lowest.rank >= leg.ranks) {
      unmatched(tiles_[end.tile].outlets[end.outlet].link.from);
    }
    leg.strand = left[i];
  }
}

void PieceChain::name_course(size_t index, const Course& course, const RouteSink& sink) {
  const auto hop_at = [&](PieceAt at) { return tiles_[at.tile].hops.data() + at.piece; };
  format2::SpanJoiner route;
  for (size_t i = 0; i < course.legs.size(); ++i) {
    const Leg& leg = course.legs[course.backwards ? course.legs.size() - 1 - i : i];
    std::vector<PieceAt> pieces = std::move(strands_[leg.strand].pieces);
    const bool reverse = leg.mirrored != course.backwards;
    if (reverse) std::ranges::reverse(pieces);
    for (size_t step = 0; step < pieces.size(); ++step) {
      __builtin_prefetch(hop_at(pieces[std::min(step + kLookAhead, pieces.size() - 1)]), 1);
      Hop& hop = *hop_at(pieces[step]);
      const u64 offset = route.length();
      route.add(hop.bases, partition_.first_tile + pieces[step].tile);
      hop = {reverse ? kNamedReverse : kNamedForward, partition_.first_path + static_cast<PathId>(index), offset};
    }
  }
  sink(index, route);
}

void PieceChain::name_pieces(unsigned threads, const RouteSink& sink) {
  io::parallel_for(tiles_.size(), threads, [&](size_t tile, unsigned) { join_outlets(static_cast<u32>(tile)); });
  start_strands();
  io::parallel_for(ceil_div(strands_.size(), kStrandsAtOnce), threads, [&](size_t group, unsigned) {
    const auto rest = std::span(strands_).subspan(group * kStrandsAtOnce);
    follow_strands(rest.first(std::min(kStrandsAtOnce, rest.size())));
  });
  std::vector<Course> courses(partition_.paths.size());
  io::parallel_in_groups(courses.size(), kPathsAtOnce, threads,
                         [&](size_t index) { courses[index] = course_of(partition_.paths[index]); });
  match_mirrors(courses);
  io::parallel_in_groups(courses.size(), kPathsAtOnce, threads,
                         [&](size_t index) { name_course(index, courses[index], sink); });
}

std::vector<Piece> PieceChain::take_pieces(u32 tile) {
  const TileLinks links = std::move(tiles_[tile]);
  std::vector<Piece> pieces;
  pieces.reserve(links.hops.size());
  for (const Hop& hop : links.hops) {
    if (hop.outlet < kNamedForward) corrupt("no path starts the visits near node {}", node_of(links.entries[0].handle));
    pieces.push_back({hop.rank, hop.outlet == kNamedReverse, hop.bases});
  }
  return pieces;
}

}  // namespace pngr::encoder
