#include "scene/align.h"

#include <numeric>

namespace pngr::scene {
namespace {

constexpr u32 kNone = UINT32_MAX;
// In a repeat, a walk may begin well before the place that matches the start of the locus.
constexpr u64 kLeadDiscount = 8;
// Graph builders put the last few bases of a contig on any node that spells them, however far away. Fewer than this,
// of a contig that is a hundred times as long, are no evidence of a deletion.
constexpr u64 kLeastAnchor = 20;

class Aligner {
 public:
  explicit Aligner(const Locus& locus);
  Alignment run();

 private:
  // A step of the reference, and an equal one of the walk.
  struct Meeting {
    u32 on_reference = kNone;
    size_t on_walk = 0;
  };

  // Steps that a walk shares with the reference.
  struct Match {
    u32 from;  // on the reference
    u32 to;
    size_t on_walk;

    [[nodiscard]] size_t walk_end() const noexcept { return on_walk + (to - from); }
  };
  using Matches = std::vector<Match>;

  [[nodiscard]] u64 bases_between(u32 from, u32 to) const { return offsets_[to] - offsets_[from]; }
  [[nodiscard]] u32 next_visit(Step step, u32 from) const;
  [[nodiscard]] Meeting nearest_meeting(u32 from, std::span<const Step> rest, u64 discount = 1) const;
  [[nodiscard]] Matches find_matches(std::span<const Step> steps, u32 earliest) const;
  [[nodiscard]] u64 leap_before(const Matches& matches, size_t at, std::span<const Step> steps) const;
  void move_to_last_copies(std::span<const Step> steps, Matches& matches) const;
  void drop_stubs(const Walk& walk, std::span<const Step> steps, Matches& matches) const;
  [[nodiscard]] Interval bases_of(u32 from, u32 to) const;
  [[nodiscard]] Variant describe(u32 from, u32 to, std::span<const Step> steps) const;
  [[nodiscard]] const u32* find_version(u32 from, u32 to, std::span<const Step> steps);
  void add_variant(u32 from, u32 to, std::span<const Step> steps);
  void add_loose_end(u32& end, u32 border, std::span<const Step> steps);
  void add_walk(const Walk& walk, std::span<const Step> steps);

  const Locus* locus_;
  u32 size_;
  std::vector<u64> offsets_;      // bases of the reference before each step, and their total
  std::vector<u32> first_visit_;  // for each Step, where its visits start in `visits_`
  std::vector<u32> visits_;
  std::vector<std::vector<u32>> variants_from_;
  Alignment result_;
};

Aligner::Aligner(const Locus& locus)
    : locus_(&locus),
      size_(static_cast<u32>(locus.reference.size())),
      offsets_{0},
      first_visit_((2 * size_t{locus.nodes.size()}) + 1),
      visits_(size_),
      variants_from_(size_ + 1) {
  for (const Step step : locus.reference) {
    offsets_.push_back(offsets_.back() + locus.length(step));
    if (first_visit_[step]++ != 0) result_.repeated_bases += locus.length(step);
  }
  std::partial_sum(first_visit_.begin(), first_visit_.end(), first_visit_.begin());
  for (u32 at = size_; at-- > 0;) visits_[--first_visit_[locus.reference[at]]] = at;
}

u32 Aligner::next_visit(Step step, u32 from) const {
  const auto end = visits_.begin() + first_visit_[step + 1];
  const auto found = std::lower_bound(visits_.begin() + first_visit_[step], end, from);
  return found == end ? kNone : *found;
}

// The meeting that skips the fewest bases of both. So an allele that the reference has only in its next copy of a
// repeat is a small difference, and no leap into that copy. So many bases of the walk as `discount` count as one.
Aligner::Meeting Aligner::nearest_meeting(u32 from, std::span<const Step> rest, u64 discount) const {
  Meeting best;
  u64 least = UINT64_MAX;
  u64 skipped = 0;
  for (size_t at = 0; at < rest.size() && skipped < least; skipped += locus_->length(rest[at++])) {
    const u32 visit = next_visit(rest[at], from);
    if (visit == kNone) continue;
    const u64 cost = skipped + (discount * bases_between(from, visit));
    if (cost >= least) continue;
    least = cost;
    best = {visit, at};
  }
  return best;
}

Aligner::Matches Aligner::find_matches(std::span<const Step> steps, u32 earliest) const {
  const std::span<const Step> reference = locus_->reference;
  Matches matches;
  size_t at = 0;
  for (Meeting meeting = nearest_meeting(earliest, steps, kLeadDiscount); meeting.on_reference != kNone;) {
    at += meeting.on_walk;
    const auto end = std::ranges::mismatch(steps.subspan(at), reference.subspan(meeting.on_reference)).in2;
    matches.push_back({meeting.on_reference, static_cast<u32>(end - reference.begin()), at});
    at = matches.back().walk_end();
    meeting = nearest_meeting(matches.back().to, steps.subspan(at));
  }
  return matches;
}

// How many more bases the reference has than the walk between a match and the one before it.
u64 Aligner::leap_before(const Matches& matches, size_t at, std::span<const Step> steps) const {
  const u64 skipped = bases_between(matches[at - 1].to, matches[at].from);
  return skipped -
         std::min(skipped, locus_->length(steps.first(matches[at].on_walk).subspan(matches[at - 1].walk_end())));
}

// A contig that begins inside a repeat has its last copies. Laid on the first ones, it would seem to lack the rest.
void Aligner::move_to_last_copies(std::span<const Step> steps, Matches& matches) const {
  u64 leap = 0;
  for (size_t at = 1; at < matches.size(); ++at) leap = std::max(leap, leap_before(matches, at, steps));
  if (leap < kStructuralBases) return;
  const u32 first = matches[0].from;
  const auto near = std::ranges::lower_bound(offsets_, offsets_[first] + leap - (leap / 50)) - offsets_.begin();
  const u32 again = next_visit(locus_->reference[first], static_cast<u32>(near));
  if (again == kNone) return;
  const auto matched = [&](const Matches& all) {
    u64 bases = 0;
    for (const Match& match : all) bases += bases_between(match.from, match.to);
    return bases;
  };
  Matches moved = find_matches(steps, again);
  if (matched(moved) + (leap / 10) >= matched(matches)) matches = std::move(moved);
}

void Aligner::drop_stubs(const Walk& walk, std::span<const Step> steps, Matches& matches) const {
  const auto is_stub = [&](std::span<const Step> end) {
    return end.size() < kLeastAnchor && locus_->length(end) < std::min(kLeastAnchor, walk.contig_length / 100);
  };
  size_t first = 0;
  size_t end = matches.size();
  for (size_t at = 1; walk.opens_contig && at < end && is_stub(steps.first(matches[at - 1].walk_end())); ++at) {
    if (leap_before(matches, at, steps) >= kStructuralBases) first = at;
  }
  for (size_t at = end - 1; walk.closes_contig && at > first && is_stub(steps.subspan(matches[at].on_walk)); --at) {
    if (leap_before(matches, at, steps) >= kStructuralBases) end = at;
  }
  matches.resize(end);
  matches.erase(matches.begin(), matches.begin() + static_cast<std::ptrdiff_t>(first));
}

Interval Aligner::bases_of(u32 from, u32 to) const {
  if (from == to) return {locus_->starts[from], locus_->starts[from]};
  return {locus_->starts[from], locus_->reference_bases(to - 1).end};
}

Variant Aligner::describe(u32 from, u32 to, std::span<const Step> steps) const {
  Variant variant{from, to, bases_of(from, to), {steps.begin(), steps.end()}};
  u64 turned = 0;
  u64 again = 0;
  for (const Step step : steps) {
    const u32 length = locus_->length(step);
    variant.length += length;
    if (next_visit(step ^ 1, from) < to) turned += length;
    if (next_visit(step, 0) != kNone || next_visit(step ^ 1, 0) != kNone) again += length;
  }
  const u64 replaced = variant.bases.length();
  variant.silent = variant.length == replaced &&
                   locus_->sequence(steps) == locus_->sequence(std::span(locus_->reference).subspan(from, to - from));
  const u64 smaller = std::min(variant.length, replaced);
  if (2 * turned > variant.length && variant.length > 1) {
    variant.change = Change::inversion;
  } else if (variant.length == replaced && replaced < kStructuralBases) {
    variant.change = Change::substitution;
  } else if (variant.length >= std::max(2 * replaced, kStructuralBases) && 2 * again > variant.length) {
    variant.change = Change::duplication;
  } else if (2 * smaller > variant.size() || (smaller >= kStructuralBases && 50 * smaller > variant.size())) {
    variant.change = Change::replacement;
  } else {
    variant.change = variant.length > replaced ? Change::insertion : Change::deletion;
  }
  return variant;
}

// Long alleles differ within from carrier to carrier. Were each version a variant, a common insertion would look rare.
const u32* Aligner::find_version(u32 from, u32 to, std::span<const Step> steps) {
  const u64 length = locus_->length(steps);
  for (const u32& id : variants_from_[from]) {
    Variant& other = result_.variants[id];
    if (other.to != to || other.silent || other.steps.size() <= kMostPlainSteps || other.length < kStructuralBases)
      continue;
    const bool alike = other.steps.front() == steps.front() || other.steps.back() == steps.back();
    if (!alike || 20 * std::max(length, other.length) > 21 * std::min(length, other.length)) continue;
    other.varies = other.varies || !std::ranges::equal(other.steps, steps);
    return &id;
  }
  return nullptr;
}

void Aligner::add_variant(u32 from, u32 to, std::span<const Step> steps) {
  std::vector<u32>& known = variants_from_[from];
  const auto same = std::ranges::find_if(known, [&](u32 id) {
    return result_.variants[id].to == to && std::ranges::equal(result_.variants[id].steps, steps);
  });
  const u32* found = same != known.end()              ? &*same
                     : steps.size() > kMostPlainSteps ? find_version(from, to, steps)
                                                      : nullptr;
  if (found == nullptr) {
    // What a walk has where the reference has a gap differs from nothing.
    const bool over_gap =
        from > 0 && to < size_ && bases_of(from - 1, to + 1).length() != bases_between(from - 1, to + 1);
    if (over_gap || !Variant{.bases = bases_of(from, to)}.touches(locus_->bases)) return;
    found = &known.emplace_back(static_cast<u32>(result_.variants.size()));
    result_.variants.push_back(describe(from, to, steps));
  }
  result_.variants[*found].walks.push_back(static_cast<u32>(result_.walks.size() - 1));
  result_.walks.back().variants.push_back(*found);
}

// Steps before the first meeting or after the last count only as an inversion that crosses the border.
void Aligner::add_loose_end(u32& end, u32 border, std::span<const Step> steps) {
  const auto [from, to] = std::minmax({end, border});
  if (from == to || steps.empty() || describe(from, to, steps).change != Change::inversion) return;
  add_variant(from, to, steps);
  end = border;
}

void Aligner::add_walk(const Walk& walk, std::span<const Step> steps) {
  AlignedWalk& aligned = result_.walks.emplace_back();
  // A tile's traversal belongs to that tile's copy of a repeat.
  Matches matches =
      find_matches(steps, locus_->anonymous() ? locus_->first_step_past(locus_->tiles[walk.tile].start) : 0);
  if (matches.empty()) return;
  if (walk.opens_contig) move_to_last_copies(steps, matches);
  drop_stubs(walk, steps, matches);
  aligned.variants.reserve(matches.size() + 1);
  u32 from = matches.front().from;
  u32 to = matches.back().to;
  add_loose_end(from, 0, steps.first(matches.front().on_walk));
  for (size_t at = 1; at < matches.size(); ++at) {
    add_variant(matches[at - 1].to, matches[at].from,
                steps.first(matches[at].on_walk).subspan(matches[at - 1].walk_end()));
  }
  add_loose_end(to, size_, steps.subspan(matches.back().walk_end()));
  aligned.bases = bases_of(from, to);
}

Alignment Aligner::run() {
  std::vector<Step> steps;
  for (size_t walk = 0; walk < locus_->walks.size(); ++walk) {
    if (locus_->walks[walk].is_reference) {
      result_.walks.push_back({locus_->walks[walk].bases});
      continue;
    }
    locus_->spell(walk, steps);
    add_walk(locus_->walks[walk], steps);
  }
  return std::move(result_);
}

}  // namespace

Alignment align(const Locus& locus) { return Aligner(locus).run(); }

}  // namespace pngr::scene
