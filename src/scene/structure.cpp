#include "scene/structure.h"

#include <map>
#include <optional>

namespace pngr::scene {
namespace {

constexpr u64 kOffAxis = UINT64_MAX;
constexpr size_t kMostRepeats = 64;

u64 distance(u64 one, u64 other) { return one > other ? one - other : other - one; }
u64 shared_bases(Interval one, Interval other) { return one.overlaps(other) ? one.clipped(other).length() : 0; }

struct AxisNode {
  u64 start = kOffAxis;
  Step step = 0;  // as the reference first reads it
};

// New nodes extend the axis, unless they are an allele of a later copy: those join the node before them.
std::vector<AxisNode> fold_reference(const Locus& locus, u64 slack) {
  const std::vector<Step>& reference = locus.reference;
  std::vector<AxisNode> axis(locus.nodes.size());
  std::vector<u32> order;
  u64 end = 0;
  for (size_t at = 0; at < reference.size(); ++at) {
    const size_t first = at;
    const u64 run_start = end;
    for (; at < reference.size() && axis[reference[at] >> 1].start == kOffAxis; ++at) {
      axis[reference[at] >> 1] = {end, reference[at]};
      end += locus.length(reference[at]);
      order.push_back(reference[at] >> 1);
    }
    if (first == 0 || first == at || at == reference.size()) continue;
    const u64 before = axis[reference[first - 1] >> 1].start;
    const u64 after = axis[reference[at] >> 1].start;
    if (after >= run_start || before + slack >= run_start) continue;
    if (end - run_start > slack && distance(before, after) > 4 * slack) continue;
    for (size_t step = first; step < at; ++step) axis[reference[step] >> 1].start = before;
    end = run_start;
  }
  std::ranges::stable_sort(order, {}, [&](u32 node) { return axis[node].start; });
  end = 0;
  for (const u32 node : order) {
    axis[node].start = end;
    end += locus.nodes.length(node);
  }
  return axis;
}

// A stretch of a row that follows the axis, but for small differences.
struct Block {
  Interval bases;
  Interval axis;
  bool reverse = false;
  u64 matched = 0;
  bool opens_contig = false;
  bool closes_contig = false;

  // Where a place on the axis lies in the row, for a forward block.
  [[nodiscard]] u64 base_at(u64 place) const {
    const double share = static_cast<double>(place - axis.start) / static_cast<double>(axis.length());
    return bases.start + static_cast<u64>(share * static_cast<double>(bases.length()));
  }
  [[nodiscard]] Interval bases_in(Interval places) const {
    const Interval part = axis.clipped(places);
    return {base_at(part.start), base_at(part.end)};
  }
};

void append_block(std::vector<Block>& blocks, const Block& next, u64 slack) {
  if (!blocks.empty()) {
    Block& last = blocks.back();
    const u64 leap = next.reverse ? distance(last.axis.start, next.axis.end) : distance(last.axis.end, next.axis.start);
    if (last.reverse == next.reverse && leap <= slack && next.bases.start - last.bases.end <= slack) {
      last.bases.end = next.bases.end;
      last.axis = {std::min(last.axis.start, next.axis.start), std::max(last.axis.end, next.axis.end)};
      last.matched += next.matched;
      return;
    }
  }
  blocks.push_back(next);
}

// `origin` is where the walk starts in its row.
std::vector<Block> blocks_of(const Locus& locus, u32 index, std::span<const AxisNode> axis, u64 origin, u64 slack) {
  const Walk& walk = locus.walks[index];
  std::vector<Step> steps;
  locus.spell(index, steps);
  std::vector<Block> raw;
  u64 at = 0;
  for (const Step step : steps) {
    const Interval own{at, at + locus.length(step)};
    at = own.end;
    const Interval kept = own.clipped({walk.lead, walk.lead + walk.bases.length()});
    const AxisNode& node = axis[step >> 1];
    if (kept.empty() || node.start == kOffAxis) continue;
    const bool reverse = step != node.step;
    const u64 start = node.start + (reverse ? own.end - kept.end : kept.start - own.start);
    const Interval bases{origin + kept.start - walk.lead, origin + kept.end - walk.lead};
    append_block(raw, {bases, {start, start + kept.length()}, reverse, kept.length()}, slack);
  }
  // Graphs share short nodes between distant places; a visit to one is no rearrangement.
  std::vector<Block> blocks;
  for (const Block& block : raw) {
    if (2 * block.matched >= slack) append_block(blocks, block, slack);
  }
  if (blocks.empty()) return blocks;
  blocks.front().opens_contig = walk.opens_contig;
  blocks.back().closes_contig = walk.closes_contig;
  return blocks;
}

// The leaps that cover the most bases between them, without overlaps.
std::vector<Interval> common_leaps(std::span<const Interval> leaps, u64 slack) {
  std::map<Interval, u64> bases;
  for (const Interval leap : leaps) bases[leap] += leap.length();
  std::map<Interval, std::pair<u64, Interval>> groups;  // their bases, and the commonest member
  for (const auto& [leap, total] : bases) {
    auto& [sum, best] = groups.try_emplace({leap.start / (4 * slack), leap.end / (4 * slack)}, 0, leap).first->second;
    sum += total;
    if (total > bases[best]) best = leap;
  }
  std::vector<std::pair<u64, Interval>> ranked;
  ranked.reserve(groups.size());
  for (const auto& entry : groups) ranked.push_back(entry.second);
  std::ranges::sort(ranked, std::greater());
  std::vector<Interval> chosen;
  for (const auto& entry : ranked) {
    const bool free = std::ranges::none_of(chosen, [&](Interval other) { return other.overlaps(entry.second); });
    if (free && chosen.size() < kMostRepeats) chosen.push_back(entry.second);
  }
  return chosen;
}

// The stretches of the axis that rows go back over, or else leap forward over.
std::vector<Interval> leaps_of(std::span<const std::vector<Block>> rows, bool backward, u64 slack) {
  std::vector<Interval> leaps;
  for (const std::vector<Block>& blocks : rows) {
    for (size_t at = 1; at < blocks.size(); ++at) {
      const Block& before = blocks[at - 1];
      const Block& after = blocks[at];
      const Interval leap =
          backward ? Interval{after.axis.start, before.axis.end} : Interval{before.axis.end, after.axis.start};
      if (!before.reverse && !after.reverse && leap.end >= leap.start + (2 * slack)) leaps.push_back(leap);
    }
  }
  return leaps;
}

void add_copies(std::span<const Block> blocks, const Structures& all, size_t repeat, Structure& row) {
  const Interval unit = all.repeats[repeat];
  std::optional<Interval> covered;  // of the unit, by the last copy
  u64 reached = 0;
  for (const Block& block : blocks) {
    if (block.reverse || !block.axis.overlaps(unit)) continue;
    const Interval part = block.axis.clipped(unit);
    const Interval bases = block.bases_in(unit);
    if (!covered || part.start + (unit.length() / 3) < reached) {
      row.copies.push_back({bases, repeat});
      covered = part;
    }
    reached = part.end;
    covered = {std::min(covered->start, part.start), std::max(covered->end, part.end)};
    Structure::Copy& copy = row.copies.back();
    copy.bases.end = bases.end;
    copy.whole = 2 * covered->length() > unit.length();
    copy.is_long |= std::ranges::any_of(
        all.optional, [&](Interval segment) { return 2 * shared_bases(segment, part) > segment.length(); });
  }
}

void add_features(std::span<const Block> blocks, u64 length, const Structures& all, u64 slack, Structure& row) {
  const Block* before = nullptr;
  for (const Block& block : blocks) {
    const Interval between{before == nullptr ? 0 : before->bases.end, block.bases.start};
    if (between.length() > slack) {
      row.features.push_back({between, Trait::novel});
    } else if (before != nullptr && !before->reverse && !block.reverse &&
               block.axis.start > before->axis.end + (2 * slack)) {
      const Interval leap{before->axis.end, block.axis.start};
      const auto explains = [&](Interval segment) { return 2 * shared_bases(segment, leap) > leap.length(); };
      // An array may end in the middle of a unit.
      const auto leaves = [&](Interval unit) {
        return leap.start > unit.start && distance(leap.end, unit.end) <= 2 * slack && leap.start < unit.end;
      };
      if (std::ranges::none_of(all.optional, explains) && std::ranges::none_of(all.folds, explains) &&
          std::ranges::none_of(all.repeats, leaves))
        row.features.push_back({between, Trait::deleted});
    }
    if (block.reverse) row.features.push_back({block.bases, Trait::inverted});
    for (const Interval segment : all.optional) {
      if (!block.reverse && shared_bases(block.axis, segment) > slack)
        row.features.push_back({block.bases_in(segment), Trait::optional});
    }
    before = &block;
  }
  const u64 reached = before == nullptr ? 0 : before->bases.end;
  if (length > reached + slack) row.features.push_back({{reached, length}, Trait::novel});
}

bool ends_inside(std::span<const Block> blocks, Interval unit, u64 slack) {
  const auto inside = [&](u64 place) { return place > unit.start + slack && place + slack < unit.end; };
  return std::ranges::any_of(blocks, [&](const Block& block) {
    return (block.opens_contig && inside(block.axis.start)) || (block.closes_contig && inside(block.axis.end));
  });
}

// A row that is cut to the locus may lack a little of the unit's ends.
bool reaches_across(std::span<const Block> blocks, Interval unit) {
  const u64 margin = unit.length() / 4;
  return std::ranges::any_of(blocks, [&](const Block& block) { return block.axis.start <= unit.start + margin; }) &&
         std::ranges::any_of(blocks, [&](const Block& block) { return block.axis.end + margin >= unit.end; });
}

// A graph may have left a copy unaligned, in the repeat or right beside it.
bool could_hide_a_copy(std::span<const Block> blocks, Interval unit, u64 slack) {
  const auto hides = [&](const Block& before, const Block& after) {
    const auto [low, high] = std::minmax(before.axis.end, after.axis.start);
    return 2 * (after.bases.start - before.bases.end) > unit.length() && low <= unit.end + slack &&
           high + slack >= unit.start;
  };
  return std::ranges::adjacent_find(blocks, hides) != blocks.end();
}

Structure structure_of(std::span<const Block> blocks, u64 length, const Structures& all, u64 slack) {
  Structure row;
  for (size_t repeat = 0; repeat < all.repeats.size(); ++repeat) add_copies(blocks, all, repeat, row);
  add_features(blocks, length, all, slack, row);
  if (all.repeats.empty()) return row;
  const Interval unit = all.repeats[0];
  row.may_have_more =
      !reaches_across(blocks, unit) || ends_inside(blocks, unit, slack) || could_hide_a_copy(blocks, unit, slack);
  return row;
}

}  // namespace

u64 Structure::count(size_t repeat) const noexcept {
  return static_cast<u64>(
      std::ranges::count_if(copies, [&](const Copy& copy) { return copy.repeat == repeat && copy.whole; }));
}

Structures find_structures(const Locus& locus, std::span<const std::vector<u32>> rows) {
  const u64 slack = std::max<u64>(locus.bases.length() / 400, 4);
  const std::vector<AxisNode> axis = fold_reference(locus, slack);
  std::vector<std::vector<Block>> blocks(rows.size());
  std::vector<u64> lengths(rows.size());
  for (size_t row = 0; row < rows.size(); ++row) {
    for (const u32 walk : rows[row]) {
      std::ranges::copy(blocks_of(locus, walk, axis, lengths[row], slack), std::back_inserter(blocks[row]));
      lengths[row] += locus.walks[walk].bases.length();
    }
  }
  Structures all{common_leaps(leaps_of(blocks, true, slack), slack)};
  std::vector<Interval> skipped = leaps_of(blocks, false, slack);
  std::erase_if(skipped, [&](Interval leap) {
    return std::ranges::none_of(all.repeats, [&](Interval unit) {
      return leap.clipped(unit) == leap && 10 * leap.length() > unit.length() && 2 * leap.length() < unit.length();
    });
  });
  all.optional = common_leaps(skipped, slack);
  all.folds = leaps_of(std::span(blocks).first(1), false, slack);
  const auto describe_rows = [&] {
    for (size_t row = 0; row < rows.size(); ++row)
      all.rows.push_back(structure_of(blocks[row], lengths[row], all, slack));
  };
  describe_rows();
  if (2 * std::ranges::count_if(all.rows, &Structure::may_have_more) > std::ssize(rows)) {
    all = {.folds = all.folds, .uncountable = true};
    describe_rows();
  }
  return all;
}

}  // namespace pngr::scene
