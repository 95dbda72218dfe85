#include "check/plain_tile.h"

#include <map>

#include "base/fail.h"

namespace pngr::check {
namespace {

using format1::Side;

constexpr u32 kNoVisit = UINT32_MAX;

std::optional<Side> side_of(const NodeTable& nodes, Handle handle) {
  const std::optional<u32> node = nodes.find(node_of(handle));
  if (!node) return std::nullopt;
  return (2 * *node) + (is_reverse(handle) ? 1 : 0);
}

bool is_kept(const NodeTable& nodes, std::span<const Side> steps) {
  const Handle first = format1::handle_at(nodes, steps.front());
  const Handle last = format1::handle_at(nodes, steps.back());
  return is_reverse(first) == is_reverse(last) ? !is_reverse(first) : first <= flipped(last);
}

format1::Traversals by_weight(const std::map<std::vector<Side>, u32>& weights) {
  std::multimap<u32, const std::vector<Side>*> sorted;
  for (const auto& [steps, weight] : weights) sorted.emplace(weight, &steps);
  format1::Traversals traversals;
  for (const auto& [weight, steps] : sorted) {
    traversals.steps.insert(traversals.steps.end(), steps->begin(), steps->end());
    traversals.starts.push_back(static_cast<u32>(traversals.steps.size()));
    traversals.weights.push_back(weight);
  }
  return traversals;
}

}  // namespace

PlainGraph plain_graph(std::span<const format1::NodeRow> rows) {
  PlainGraph graph;
  for (const format1::NodeRow& row : rows) {
    graph.nodes.add(row.id, row.sequence);
    for (const bool reverse : {false, true}) {
      PackedRecord(row.records[reverse ? 1 : 0]).successors([&](Handle to, u64) {
        const Link link{handle_of(row.id, reverse), to};
        if (to != kPathEnd && link.is_canonical()) graph.links.push_back(link);
      });
    }
  }
  return graph;
}

void PlainTiler::number_visits(std::span<const format1::NodeRow> rows) {
  first_visit_.assign(1, 0);
  for (const format1::NodeRow& row : rows) {
    for (const Bytes record : row.records) {
      PackedRecord packed(record);
      packed.successors([](Handle, u64) {});
      const u64 end = first_visit_.back() + packed.count();
      if (end > format1::kMaxOccurrences) corrupt("the source has more visits there than a tile can hold");
      first_visit_.push_back(static_cast<u32>(end));
    }
  }
  visits_.resize(first_visit_.back());
  has_predecessor_.assign(visits_.size(), 0);
}

void PlainTiler::link_visits(const NodeTable& nodes, Side side, Bytes record) {
  std::vector<std::optional<Interval>> landings;  // the visits that each local successor has left
  PackedRecord packed(record);
  packed.successors([&](Handle successor, u64 first_index) {
    const std::optional<Side> to = side_of(nodes, successor);
    landings.emplace_back();
    if (to) landings.back() = {checked_add(first_visit_[*to], first_index), first_visit_[*to + 1]};
  });
  Visit* visit = visits_.data() + first_visit_[side];
  packed.runs([&](u32 rank, u64 length) {
    std::optional<Interval>& landing = landings[rank];
    if (!landing) {
      visit = std::fill_n(visit, length, Visit{side, kNoVisit});
      return true;
    }
    const std::span taken = landing->empty() || length > landing->length()
                                ? std::span<u8>()
                                : std::span(has_predecessor_).subspan(landing->start, length);
    if (taken.empty() || std::memchr(taken.data(), 1, taken.size()) != nullptr) {
      corrupt("the source's paths through node {} do not join up", nodes.ids[side / 2]);
    }
    std::ranges::fill(taken, 1);
    const auto first = static_cast<u32>(landing->start);
    for (u32 next = first; next < first + length; ++next) *visit++ = {side, next};
    landing->start += length;
    return true;
  });
}

// No piece is endless, since no visit has two predecessors.
format1::RegionTile PlainTiler::tile(const source::MeasuredPath& path, Interval core) {
  format1::TileHead head = neighbourhood_.select(path, core, format1::kMaxContext);
  const std::span<const format1::NodeRow> rows = neighbourhood_.rows();
  auto [nodes, links] = plain_graph(rows);
  number_visits(rows);
  for (Side side = 0; side < 2 * rows.size(); ++side) link_visits(nodes, side, rows[side / 2].records[side % 2]);
  const u64 anchor = first_visit_[side_of(nodes, head.anchor.handle).value_or(0)] + head.anchor.index;

  format1::RegionTile made{.head = std::move(head), .nodes = std::move(nodes), .links = std::move(links)};
  std::map<std::vector<Side>, u32> weights;
  std::vector<Side> steps;
  const auto next_start = [&](size_t from) {
    const void* const found = std::memchr(has_predecessor_.data() + from, 0, visits_.size() - from);
    return found == nullptr ? kNoVisit : static_cast<u32>(static_cast<const u8*>(found) - has_predecessor_.data());
  };
  for (u32 first = next_start(0); first != kNoVisit; first = next_start(first + 1)) {
    steps.clear();
    bool is_reference = false;
    for (u32 visit = first; visit != kNoVisit; visit = visits_[visit].next) {
      steps.push_back(visits_[visit].side);
      is_reference |= visit == anchor;
    }
    if (is_reference) {
      made.reference = steps;
    } else if (is_kept(made.nodes, steps)) {
      ++weights[steps];
    }
  }
  made.traversals = by_weight(weights);
  return made;
}

}  // namespace pngr::check
