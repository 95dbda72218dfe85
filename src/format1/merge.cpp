#include "format1/merge.h"

#include <numeric>
#include <utility>

#include "base/fail.h"
#include "format1/selection.h"

namespace pngr::format1 {
namespace {

// Sorts items that come as ascending runs, one for each tile, by merging them in pairs.
template <class T>
void merge_runs(std::vector<T>& items, const std::vector<size_t>& bounds) {
  const size_t runs = bounds.size() - 1;
  const auto at = [&](size_t run) { return items.data() + bounds[std::min(run, runs)]; };
  std::vector<T> merged(runs > 1 ? items.size() : 0);
  for (size_t width = 1; width < runs; width *= 2, items.swap(merged)) {
    T* to = merged.data();
    for (size_t run = 0; run < runs; run += 2 * width) {
      to = std::merge(at(run), at(run + width), at(run + width), at(run + (2 * width)), to);
    }
  }
}

// All that `append(tile number, items)` gives, which ascends for each tile, in order.
template <class T, class Append>
std::vector<T> gather(size_t tile_count, const Append& append) {
  std::vector<T> items;
  std::vector<size_t> bounds{0};
  for (u32 tile = 0; tile < tile_count; ++tile) {
    append(tile, items);
    bounds.push_back(items.size());
  }
  merge_runs(items, bounds);
  return items;
}

// The union of some tiles, as NodeSelection sees it. Sequences stay in their tiles.
class United {
 public:
  explicit United(const TileList& tiles) {
    unite_nodes(tiles);
    unite_links(tiles);
    unite_reference(tiles);
    index_successors();
  }

  [[nodiscard]] u32 length(Side side) const noexcept { return static_cast<u32>(sequences[side / 2].size()); }
  [[nodiscard]] Interval occupied(ReferenceStep step) const noexcept {
    return {step.start, step.start + length(step.side)};
  }
  template <class Visit>
  void for_each_successor(Side side, const Visit& visit) const {
    for (u32 at = first_successor_[side]; at < first_successor_[side + 1]; ++at) visit(successors_[at]);
  }

  NodeTable table;  // only its ids
  std::vector<std::string_view> sequences;
  std::vector<std::pair<Side, Side>> links;  // with both ends in the union
  std::vector<ReferenceStep> reference;

 private:
  struct Copy {
    NodeId id;
    u32 tile;
    u32 node;
    bool operator<(const Copy& other) const noexcept { return id < other.id; }
  };

  void unite_nodes(const TileList& tiles) {
    places_.resize(tiles.size());
    const auto copies = gather<Copy>(tiles.size(), [&](u32 tile, std::vector<Copy>& out) {
      const NodeTable& nodes = tiles[tile]->nodes;
      places_[tile].resize(nodes.size());
      for (u32 node = 0; node < nodes.size(); ++node) out.push_back({nodes.ids[node], tile, node});
    });
    for (const Copy& copy : copies) {
      const std::string_view sequence = tiles[copy.tile]->nodes.sequence(copy.node);
      if (table.ids.empty() || table.ids.back() != copy.id) {
        table.ids.push_back(copy.id);
        sequences.push_back(sequence);
      } else if (sequences.back() != sequence) {
        corrupt("two tiles give node {} different sequences", copy.id);
      }
      places_[copy.tile][copy.node] = table.size() - 1;
    }
  }

  void unite_links(const TileList& tiles) {
    const auto all = gather<Link>(tiles.size(), [&](u32 tile, std::vector<Link>& out) {
      out.insert(out.end(), tiles[tile]->links.begin(), tiles[tile]->links.end());
    });
    u32 from = 0;
    Link before;
    for (const Link link : all) {
      if (link == std::exchange(before, link)) continue;
      while (table.ids[from] != node_of(link.from)) ++from;
      if (const std::optional<u32> to = table.find(node_of(link.to), from)) {
        links.emplace_back((2 * from) + (link.from % 2), (2 * *to) + (link.to % 2));
      }
    }
  }

  void unite_reference(const TileList& tiles) {
    reference = gather<ReferenceStep>(tiles.size(), [&](u32 number, std::vector<ReferenceStep>& out) {
      const RegionTile& tile = *tiles[number];
      u64 start = tile.reference_bases.start;
      for (const Side step : tile.reference) {
        out.push_back({start, (2 * places_[number][step / 2]) + (step % 2)});
        start += tile.nodes.length(step / 2);
      }
    });
    reference.erase(std::unique(reference.begin(), reference.end()), reference.end());
    const auto clash = std::ranges::adjacent_find(reference, {}, &ReferenceStep::start);
    if (clash == reference.end()) return;
    corrupt("its tiles put both node {} and node {} at base {} of the reference, as when two haplotypes share one name",
            table.ids[clash[0].side / 2], table.ids[clash[1].side / 2], clash->start);
  }

  void index_successors() {
    first_successor_.assign((size_t{2} * table.size()) + 1, 0);
    for (const auto& [from, to] : links) {
      ++first_successor_[from];
      ++first_successor_[to ^ 1];
    }
    std::partial_sum(first_successor_.begin(), first_successor_.end(), first_successor_.begin());
    successors_.resize(2 * links.size());
    for (const auto& [from, to] : links) {
      successors_[--first_successor_[from]] = to;
      successors_[--first_successor_[to ^ 1]] = from ^ 1;
    }
  }

  std::vector<std::vector<u32>> places_;  // for each node of each tile, its place in the union
  std::vector<u32> first_successor_;
  std::vector<Side> successors_;
};

// From the first to the last step that overlaps `bases`, and then outwards while the nodes are selected.
std::span<const ReferenceStep> reference_walk(const United& united, const NodeSelection& selection, Interval bases) {
  const std::vector<ReferenceStep>& steps = united.reference;
  const auto overlaps = [&](ReferenceStep step) { return united.occupied(step).overlaps(bases); };
  auto first = std::ranges::find_if(steps, overlaps);
  auto end = std::find_if(steps.rbegin(), steps.rend(), overlaps).base();
  if (!std::all_of(first, end, overlaps)) corrupt("its tiles disagree on the steps of the reference");
  while (first != steps.begin() && selection.selected(first[-1].side / 2)) --first;
  while (end != steps.end() && selection.selected(end->side / 2)) ++end;
  return {first, end};
}

}  // namespace

RegionGraph merge_tiles(const TileList& tiles, const Query& query) {
  const United united(tiles);
  NodeSelection selection;
  selection.begin(query.bases, query.context);
  for (const ReferenceStep step : united.reference) {
    if (united.occupied(step).overlaps(query.bases)) selection.seed(step.side, united.occupied(step));
  }
  selection.spread(united);

  RegionGraph graph;
  std::vector<u32> places(united.table.size());
  for (u32 node = 0; node < places.size(); ++node) {
    places[node] = graph.nodes.size();
    if (selection.selected(node)) graph.nodes.add(united.table.ids[node], united.sequences[node]);
  }
  for (const auto& [from, to] : united.links) {
    if (selection.selected(from / 2) && selection.selected(to / 2)) {
      graph.links.push_back({handle_at(united.table, from), handle_at(united.table, to)});
    }
  }
  for (const auto [start, side] : reference_walk(united, selection, query.bases)) {
    graph.reference.push_back({start, (2 * places[side / 2]) + (side % 2)});
  }
  return graph;
}

}  // namespace pngr::format1
