#include "encoder/tiling.h"

#include <bit>
#include <numeric>
#include <utility>

#include "base/fail.h"

namespace pngr::encoder {
namespace {

constexpr u64 kCellBases = 512;
constexpr u64 kLongestJoinedStretch = 2048;
constexpr u32 kMaxCells = (1U << 30) - 2;  // what a Home can count

// A tile's weight is about four times its stored size. Both budgets are far above an ordinary tile's needs.
constexpr u64 kWindowsInBudget = 8;
constexpr u64 kNodeWeight = 8;
constexpr u64 kVisitBudget = u64{1} << 24;

struct Load {
  u64 weight = 0;
  u64 visits = 0;
};

// Nodes are first put in cells: a few hundred bases of a cutting path, with all that hangs on them. A window is a row
// of cells and becomes one tile, or several if it is too heavy.
class Tiler {
 public:
  Tiler(const source::Source& graph, const Options& options, const Homes& homes)
      : graph_(graph),
        homes_(homes),
        window_(options.window_size.value_or(kFormat2Window)),
        weight_budget_(std::min({options.max_tile_bytes, kWindowsInBudget * std::min<u64>(window_, UINT32_MAX),
                                 Options().max_tile_bytes})) {}

  // New nodes go into new cells, except that a short stretch after a known node joins that node. Without the exception,
  // a reference that loops through a repeat would break every haplotype into a piece every few steps.
  void cut_along(PathId path, bool on_reference) {
    if (window_bases_ >= window_ / 4) window_bases_ = window_;  // only small contigs share a tile
    cell_bases_ = kCellBases;
    Home known{};
    size_t stretch_start = 0;
    u64 stretch_bases = 0;
    source::for_each_step(graph_, path, [&](Handle step) {
      Home& home = homes_[node_of(step)];
      if (home.exists()) {
        known = home;
        stretch_start = order_.size();
        stretch_bases = 0;
        return;
      }
      order_.push_back(offset_of(node_of(step)));
      const u64 length = graph_.length(node_of(step));
      home = {known.exists() ? known.number() : next_cell(length), is_reverse(step), on_reference};
      if (!known.exists()) return;
      stretch_bases += length;
      if (stretch_bases <= std::min(kLongestJoinedStretch, window_ / 4)) return;
      known = {};
      for (const u32 offset : std::span(order_).subspan(stretch_start)) {
        Home& moved = homes_[id_of(offset)];
        moved = moved.renumbered(next_cell(graph_.length(id_of(offset))));
      }
    });
  }

  // For a component that no path enters.
  void seed(NodeId node) {
    order_.push_back(offset_of(node));
    homes_[node] = {next_cell(graph_.length(node)), false, false};
  }

  // Breadth first, so that a node joins the nearest cell. It is turned so that the link that reached it ends no piece.
  void flood() {
    for (; flooded_ < order_.size(); ++flooded_) {
      const NodeId node = id_of(order_[flooded_]);
      const Home home = homes_[node];
      for (const bool backwards : {false, true}) {
        neighbours_.clear();
        graph_.append_successors(handle_of(node, home.reverse() != backwards), neighbours_);
        for (const Handle next : neighbours_) {
          Home& found = homes_[node_of(next)];
          if (found.exists()) continue;
          found = {home.number(), is_reverse(next) != backwards, false};
          order_.push_back(offset_of(node_of(next)));
        }
      }
    }
  }

  Tiling finish() {
    Tiling tiling;
    const std::vector<u32> cell_ends = sort_by_cell(tiling.nodes);
    form_tiles(cell_ends, tiling);
    auto first = tiling.nodes.begin();
    for (const u32 end : tiling.tile_ends) {
      sort_nearly_sorted({first, tiling.nodes.begin() + end});
      first = tiling.nodes.begin() + end;
    }
    return tiling;
  }

 private:
  [[nodiscard]] NodeId id_of(u32 offset) const noexcept { return homes_.range().first + offset; }
  [[nodiscard]] u32 offset_of(NodeId node) const noexcept { return static_cast<u32>(node - homes_.range().first); }

  u32 next_cell(u64 length) {
    const bool new_window = opens_window_.empty() || window_bases_ >= window_;
    if (new_window || cell_bases_ >= kCellBases) {
      if (opens_window_.size() == kMaxCells) fail(ErrorKind::limit, "a component needs over {} tiles", kMaxCells);
      opens_window_.push_back(new_window);
      cell_bases_ = 0;
    }
    if (new_window) window_bases_ = 0;
    window_bases_ += length;
    cell_bases_ += length + kNodeWeight;
    return static_cast<u32>(opens_window_.size() - 1);
  }

  // Stable, so a cell's nodes stay in the order in which they were reached. Returns where each cell ends.
  std::vector<u32> sort_by_cell(std::vector<u32>& nodes) {
    std::vector<u32> places(opens_window_.size() + 1);
    for (const u32 offset : order_) ++places[homes_[id_of(offset)].number() + 1];
    std::partial_sum(places.begin(), places.end(), places.begin());
    nodes.resize(order_.size());
    for (const u32 offset : order_) nodes[places[homes_[id_of(offset)].number()]++] = offset;
    order_ = {};
    places.pop_back();
    return places;
  }

  // A tile that is over budget ends before its last cell or, if it has only one, inside it.
  void form_tiles(std::span<const u32> cell_ends, Tiling& tiling) const {
    u32 at = 0;
    u32 tile_start = 0;
    bool hanging = false;
    Load tile;
    const auto end_tile = [&](u32 end, Load rest, bool rest_hangs) {
      tiling.tile_ends.push_back(tile_start = end);
      tiling.hanging.push_back(std::exchange(hanging, rest_hangs));
      tile = rest;
    };
    for (size_t number = 0; number < cell_ends.size(); ++number) {
      if (opens_window_[number] && at != tile_start) end_tile(at, {}, false);
      hanging = false;
      const u32 cell_start = at;
      for (Load cell; at < cell_ends[number]; ++at) {
        const NodeId node = id_of(tiling.nodes[at]);
        const Load own{graph_.length(node) + kNodeWeight, graph_.visits(node)};
        while (at != tile_start &&
               (tile.weight + own.weight > weight_budget_ || tile.visits + own.visits > kVisitBudget)) {
          if (cell_start > tile_start) {
            end_tile(cell_start, cell, false);
          } else {
            end_tile(at, {}, true);
          }
          ++tiling.splits;
        }
        for (Load* load : {&tile, &cell}) *load = {load->weight + own.weight, load->visits + own.visits};
      }
    }
    if (at != tile_start) end_tile(at, {}, false);
  }

  // A tile's ids are nearly always a dense range, which a bit set sorts without comparing.
  void sort_nearly_sorted(std::span<u32> offsets) {
    const auto [lowest, highest] = std::ranges::minmax(offsets);
    if ((highest - lowest) / 64 > offsets.size()) {
      std::ranges::sort(offsets);
      return;
    }
    bits_.assign(((highest - lowest) / 64) + 1, 0);
    for (const u32 offset : offsets) bits_[(offset - lowest) / 64] |= u64{1} << ((offset - lowest) % 64);
    auto out = offsets.begin();
    for (u32 word = 0; word < bits_.size(); ++word) {
      for (u64 bits = bits_[word]; bits != 0; bits &= bits - 1) *out++ = lowest + (64 * word) + std::countr_zero(bits);
    }
  }

  const source::Source& graph_;
  const Homes& homes_;
  u64 window_;
  u64 weight_budget_;
  std::vector<u32> order_;          // the nodes that have a cell, in the order in which they got it
  size_t flooded_ = 0;              // so many of them have had their neighbours placed
  std::vector<bool> opens_window_;  // for each cell
  u64 window_bases_ = 0;
  u64 cell_bases_ = 0;
  std::vector<Handle> neighbours_;
  std::vector<u64> bits_;
};

}  // namespace

Tiling tile_block(const source::Source& graph, const Block& block, const Options& options, const Homes& homes) {
  Tiler tiler(graph, options, homes);
  const auto cut_along_unplaced = [&](std::span<const PathId> paths) {
    for (const PathId path : paths) {
      const Handle first = graph.path_start(path).handle;
      if (first != kPathEnd && !homes[node_of(first)].exists()) tiler.cut_along(path, false);
    }
    tiler.flood();
  };
  for (const PathId path : std::span(block.cutters).first(block.first_sample_cutters)) tiler.cut_along(path, true);
  tiler.flood();
  cut_along_unplaced(block.cutters);
  if (block.cutters_only) return tiler.finish();

  cut_along_unplaced(block.paths);
  for (NodeId node = block.range.first; node < block.range.end; ++node) {
    if (homes[node].exists() || !graph.has_node(node)) continue;
    tiler.seed(node);
    tiler.flood();
  }
  return tiler.finish();
}

}  // namespace pngr::encoder
