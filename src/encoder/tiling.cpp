#include "encoder/tiling.h"

#include <numeric>
#include <utility>

#include "base/fail.h"
#include "io/parallel.h"

namespace pngr::encoder {
namespace {

constexpr u64 kCellBases = 512;
constexpr u64 kLongestJoinedStretch = 2048;
constexpr u32 kMaxCells = (1U << 30) - 2;  // what a Home can count
constexpr size_t kFloodChunk = 512;
constexpr size_t kFloodChunksAtOnce = 4096;
constexpr size_t kRecentClaims = 4;
constexpr u64 kChunkNodes = 1U << 14;

// A tile's weight is about four times its stored size. Both budgets are far above an ordinary tile's needs.
constexpr u64 kWindowsInBudget = 8;
constexpr u64 kNodeWeight = 8;
constexpr u64 kMostWeight = u64{8} << 20;
constexpr u64 kVisitBudget = u64{1} << 24;

using Claim = std::pair<u32, Home>;  // a node, and where it would go

struct Load {
  u64 weight = 0;
  u64 visits = 0;
  Load operator+(Load other) const noexcept { return {weight + other.weight, visits + other.visits}; }
};

struct Cut {
  u32 at;
  bool in_cell;
};

// Where the nodes of one window, by cell, must be cut. A tile that is over budget ends before its last cell or, if it
// has only one, inside it. `cell_starts` has one more than the window's cells.
template <class LoadOf>
std::vector<Cut> split_window(std::span<const u32> cell_starts, u64 weight_budget, const LoadOf& load_of) {
  std::vector<Cut> cuts;
  u32 tile_start = cell_starts[0];
  Load tile;
  for (size_t number = 0; number + 1 < cell_starts.size(); ++number) {
    Load cell;
    for (u32 at = cell_starts[number]; at < cell_starts[number + 1]; ++at) {
      const Load own = load_of(at);
      while (at != tile_start &&
             (tile.weight + own.weight > weight_budget || tile.visits + own.visits > kVisitBudget)) {
        const bool in_cell = cell_starts[number] <= tile_start;
        tile_start = in_cell ? at : cell_starts[number];
        tile = in_cell ? Load() : cell;
        cuts.push_back({tile_start, in_cell});
      }
      tile = tile + own;
      cell = cell + own;
    }
  }
  return cuts;
}

class Tiler {
 public:
  Tiler(const source::Source& graph, const Block& block, const Waypoints& waypoints, const Options& options,
        unsigned threads, const Homes& homes)
      : graph_(graph),
        block_(block),
        waypoints_(waypoints),
        options_(options),
        threads_(threads),
        homes_(homes),
        window_(options.window_size.value_or(kFormat2Window)),
        room_(new u32[block.range.size()]),
        order_(room_.get(), 0) {}

  Tiling run();

 private:
  [[nodiscard]] NodeId id_of(u32 offset) const noexcept { return homes_.range().first + offset; }
  [[nodiscard]] u32 offset_of(NodeId node) const noexcept { return static_cast<u32>(node - homes_.range().first); }
  [[nodiscard]] u32 cell_of(u32 offset) const { return homes_[id_of(offset)].number(); }
  void touch_pages() const;
  void place(u32 offset, Home home);
  void start_cell();
  [[nodiscard]] u32 next_cell(u64 length);
  [[nodiscard]] bool starts_unplaced(PathId path) const;
  void cut_along(PathId path, bool on_reference);
  void cut_along_reference();
  void cut_along_unplaced(std::span<const PathId> paths);
  [[nodiscard]] std::vector<Claim> unplaced_neighbours(std::span<const u32> nodes) const;
  void flood();
  [[nodiscard]] NodeId first_unplaced() const;
  void place_the_rest();
  [[nodiscard]] std::vector<u32> sort_by_window(std::span<u32> nodes) const;
  [[nodiscard]] std::vector<u32> sort_by_cell(size_t window, std::span<u32> nodes) const;

  const source::Source& graph_;
  const Block& block_;
  const Waypoints& waypoints_;
  const Options& options_;
  unsigned threads_;
  const Homes& homes_;  // with cells for numbers
  u64 window_;
  NodeBlock room_;            // for all nodes of the block
  std::span<u32> order_;      // in `room_`: the nodes that have a cell, in the order in which they got it
  size_t flooded_ = 0;        // so many of them have had their neighbours placed
  std::vector<u32> windows_;  // the first cell of each
  u32 cells_ = 0;
  u64 window_bases_ = 0;
  u64 cell_bases_ = 0;
};

// The first touch of a page is slow, and would otherwise fall to the one thread that places nodes in order.
void Tiler::touch_pages() const {
  io::parallel_for(ceil_div(block_.range.size(), kChunkNodes), threads_, [&](size_t chunk, unsigned) {
    const NodeId first = block_.range.first + (chunk * kChunkNodes);
    if (!graph_.has_node(first)) return;
    const u64 count = std::min(kChunkNodes, block_.range.end - first);
    std::fill_n(&homes_[first], count, Home{});
    std::fill_n(&room_[chunk * kChunkNodes], count, 0);
  });
}

// Once for a node, which lies in the block.
inline void Tiler::place(u32 offset, Home home) {
  homes_[id_of(offset)] = home;
  room_[order_.size()] = offset;
  order_ = {room_.get(), order_.size() + 1};
}

void Tiler::start_cell() {
  if (cells_ == 0 || window_bases_ >= window_) {
    windows_.push_back(cells_);
    window_bases_ = 0;
  }
  if (cells_ == kMaxCells) fail(ErrorKind::limit, "a component needs over {} tiles; widen --window-size", kMaxCells);
  ++cells_;
  cell_bases_ = 0;
}

inline u32 Tiler::next_cell(u64 length) {
  if (cells_ == 0 || window_bases_ >= window_ || cell_bases_ >= kCellBases) start_cell();
  window_bases_ += length;
  cell_bases_ += length + kNodeWeight;
  return cells_ - 1;
}

// New nodes go into new cells, except that a short stretch after a known node joins that node. Without the exception, a
// reference that loops through a repeat would break every haplotype into a piece every few steps.
void Tiler::cut_along(PathId path, bool on_reference) {
  const size_t windows_before = std::max<size_t>(windows_.size(), 1) + (window_bases_ >= window_ ? 1 : 0);
  cell_bases_ = kCellBases;
  Home known{};
  size_t stretch_start = 0;
  u64 stretch_bases = 0;
  const auto take = [&](Handle step, u64 length) {
    if (!block_.range.holds(node_of(step))) Homes::stray(node_of(step));
    if (const Home home = homes_[node_of(step)]; home.exists()) {
      known = home;
      stretch_start = order_.size();
      stretch_bases = 0;
      return;
    }
    place(offset_of(node_of(step)),
          {known.exists() ? known.number() : next_cell(length), is_reverse(step), on_reference});
    if (!known.exists()) return;
    stretch_bases += length;
    if (stretch_bases <= std::min(kLongestJoinedStretch, window_ / 4)) return;
    known = {};
    for (const u32 offset : order_.subspan(stretch_start)) {
      Home& moved = homes_[id_of(offset)];
      moved = moved.renumbered(next_cell(graph_.length(id_of(offset))));
    }
  };
  walk_path(graph_, path, waypoints_, threads_, [&](const Stretch& stretch) {
    for (size_t step = 0; step < stretch.handles.size(); ++step) take(stretch.handles[step], stretch.lengths[step]);
  });
  // Only small contigs share a tile.
  if (windows_.size() > windows_before || window_bases_ >= window_ / 4) window_bases_ = window_;
}

bool Tiler::starts_unplaced(PathId path) const {
  const Handle first = graph_.path_start(path).handle;
  return first != kPathEnd && !homes_[node_of(first)].exists();
}

void Tiler::cut_along_reference() {
  for (const PathId path : std::span(block_.cutters).first(block_.first_sample_cutters)) {
    // Hundreds of generic paths may be haplotypes of one contig, and one of them is enough.
    if (!graph_.paths()[path].is_generic() || starts_unplaced(path)) cut_along(path, true);
  }
}

void Tiler::cut_along_unplaced(std::span<const PathId> paths) {
  for (const PathId path : paths) {
    if (starts_unplaced(path)) cut_along(path, false);
  }
  flood();
}

// Each would join the cell that it is reached from, turned so that the link that reaches it ends no piece.
std::vector<Claim> Tiler::unplaced_neighbours(std::span<const u32> nodes) const {
  std::vector<Claim> found;
  std::vector<Handle> successors;
  for (const u32 offset : nodes) {
    const Home home = homes_[id_of(offset)];
    for (const bool backwards : {false, true}) {
      successors.clear();
      graph_.append_successors(handle_of(id_of(offset), home.reverse() != backwards), successors);
      for (const Handle next : successors) {
        if (!block_.range.holds(node_of(next))) Homes::stray(node_of(next));
        if (homes_[node_of(next)].exists()) continue;
        // An allele is reached from both ends. Only its first claim counts, so the second need not wait to be settled.
        const auto recent = std::span(found).last(std::min(found.size(), kRecentClaims));
        if (std::ranges::count(recent, offset_of(node_of(next)), &Claim::first) != 0) continue;
        found.emplace_back(offset_of(node_of(next)), Home(home.number(), is_reverse(next) != backwards, false));
      }
    }
  }
  return found;
}

// Breadth first, so that a node joins the nearest cell. Threads only look; the claims are settled in order.
void Tiler::flood() {
  std::vector<std::vector<Claim>> claims;
  while (flooded_ < order_.size()) {
    const auto wave = order_.subspan(flooded_, std::min(order_.size() - flooded_, kFloodChunk * kFloodChunksAtOnce));
    flooded_ += wave.size();
    claims.resize(ceil_div(wave.size(), kFloodChunk));
    io::parallel_for(claims.size(), threads_, [&](size_t chunk, unsigned) {
      const auto rest = wave.subspan(chunk * kFloodChunk);
      claims[chunk] = unplaced_neighbours(rest.first(std::min(kFloodChunk, rest.size())));
    });
    for (const auto& chunk : claims) {
      for (const auto& [offset, home] : chunk) {
        if (!homes_[id_of(offset)].exists()) place(offset, home);
      }
    }
  }
}

// The end of the block if every node has a cell, as is usual once all paths are cut along.
NodeId Tiler::first_unplaced() const {
  const source::NodeRange range = block_.range;
  std::vector<NodeId> firsts(ceil_div(range.size(), kChunkNodes) + 1, range.end);
  io::parallel_for(firsts.size() - 1, threads_, [&](size_t chunk, unsigned) {
    NodeId node = range.first + (chunk * kChunkNodes);
    const NodeId end = std::min(range.end, node + kChunkNodes);
    while (node < end && (homes_[node].exists() || !graph_.has_node(node))) ++node;
    if (node < end) firsts[chunk] = node;
  });
  return std::ranges::min(firsts);
}

// Components that the first reference does not enter are cut along another reference, or along their own paths.
void Tiler::place_the_rest() {
  flood();
  cut_along_unplaced(block_.cutters);
  if (block_.cutters_only) return;
  cut_along_unplaced(block_.paths);
  for (NodeId node = first_unplaced(); node < block_.range.end; ++node) {
    if (homes_[node].exists() || !graph_.has_node(node)) continue;
    place(offset_of(node), {next_cell(graph_.length(node)), false, false});
    flood();
  }
}

// Both sorts are stable, so a cell's nodes stay in the order in which they were reached. Each returns where its windows
// or cells start in `nodes`, and one more.
std::vector<u32> Tiler::sort_by_window(std::span<u32> nodes) const {
  const size_t windows = windows_.size() - 1;
  std::vector<u32> window_of(cells_);
  for (u32 window = 0; window < windows; ++window) {
    std::fill(window_of.begin() + windows_[window], window_of.begin() + windows_[window + 1], window);
  }
  // For each share of `order_`, its nodes in each window, and then where the next of them goes.
  std::vector<std::vector<u32>> places(std::min<size_t>(threads_, ceil_div(order_.size(), kFloodChunk)));
  const auto for_each_node = [&](const auto& visit) {
    io::parallel_for(places.size(), threads_, [&](size_t share, unsigned) {
      places[share].resize(windows);
      const size_t end = order_.size() * (share + 1) / places.size();
      for (size_t at = order_.size() * share / places.size(); at < end; ++at) {
        visit(order_[at], places[share][window_of[cell_of(order_[at])]]);
      }
    });
  };
  for_each_node([](u32, u32& count) { ++count; });
  std::vector<u32> starts{0};
  for (size_t window = 0; window < windows; ++window) {
    u32& end = starts.emplace_back(u32{starts.back()});
    for (std::vector<u32>& share : places) end += std::exchange(share[window], end);
  }
  for_each_node([&](u32 offset, u32& place) { nodes[place++] = offset; });
  return starts;
}

std::vector<u32> Tiler::sort_by_cell(size_t window, std::span<u32> nodes) const {
  const u32 first = windows_[window];
  std::vector<u32> starts(windows_[window + 1] - first + 2);
  for (const u32 offset : nodes) ++starts[cell_of(offset) - first + 2];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const u32 offset : std::vector(nodes.begin(), nodes.end()))
    nodes[starts[cell_of(offset) - first + 1]++] = offset;
  starts.pop_back();
  return starts;
}

Tiling Tiler::run() {
  if (!block_.cutters_only) touch_pages();
  cut_along_reference();
  place_the_rest();
  windows_.push_back(cells_);
  Tiling tiling{NodeBlock(new u32[order_.size()])};
  const std::span all_nodes(tiling.nodes.get(), order_.size());
  const std::vector<u32> starts = sort_by_window(all_nodes);
  const auto nodes_of = [&](size_t window) {
    return all_nodes.subspan(starts[window], starts[window + 1] - starts[window]);
  };

  const u64 budget =
      std::min({options_.max_tile_bytes, kWindowsInBudget * std::min(window_, kMostWeight), kMostWeight});
  std::vector<std::vector<Cut>> cuts(starts.size() - 1);
  io::parallel_for(cuts.size(), threads_, [&](size_t window, unsigned) {
    const std::span<u32> nodes = nodes_of(window);
    cuts[window] = split_window(sort_by_cell(window, nodes), budget, [&](u32 at) {
      return Load{graph_.length(id_of(nodes[at])) + kNodeWeight, graph_.visits(id_of(nodes[at]))};
    });
  });
  for (size_t window = 0; window < cuts.size(); ++window) {
    tiling.tiles.push_back({nodes_of(window)});
    for (const Cut cut : cuts[window]) {
      const std::span<u32> rest = nodes_of(window).subspan(cut.at);
      std::span<u32>& last = tiling.tiles.back().nodes;
      last = last.first(last.size() - rest.size());
      tiling.tiles.push_back({rest, cut.in_cell});
    }
    tiling.splits += cuts[window].size();
  }
  return tiling;
}

}  // namespace

Tiling tile_block(const source::Source& graph, const Block& block, const Waypoints& waypoints, const Options& options,
                  unsigned threads, const Homes& homes) {
  return Tiler(graph, block, waypoints, options, threads, homes).run();
}

}  // namespace pngr::encoder
