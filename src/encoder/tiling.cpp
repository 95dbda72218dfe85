#include "encoder/tiling.h"

#include <bit>
#include <numeric>

#include "base/fail.h"
#include "io/parallel.h"

namespace pngr::encoder {
namespace {

constexpr u64 kCellBases = 512;
constexpr u64 kLongestJoinedStretch = 2048;
constexpr u32 kMaxCells = (1U << 30) - 2;  // what a Home can count
constexpr size_t kFloodChunk = 8192;
constexpr size_t kFloodChunksAtOnce = 256;

// A tile's weight is about four times its stored size. Both budgets are far above an ordinary tile's needs.
constexpr u64 kWindowsInBudget = 8;
constexpr u64 kNodeWeight = 8;
constexpr u64 kMostWeight = u64{8} << 20;
constexpr u64 kVisitBudget = u64{1} << 24;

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

// A tile's ids are nearly always a dense range, which a bit set sorts without comparing.
void sort_offsets(std::span<u32> offsets) {
  const auto [lowest, highest] = std::ranges::minmax(offsets);
  if ((highest - lowest) / 64 > offsets.size()) {
    std::ranges::sort(offsets);
    return;
  }
  std::vector<u64> words(((highest - lowest) / 64) + 1);
  for (const u32 offset : offsets) words[(offset - lowest) / 64] |= u64{1} << ((offset - lowest) % 64);
  auto out = offsets.begin();
  for (u32 word = 0; word < words.size(); ++word) {
    for (u64 bits = words[word]; bits != 0; bits &= bits - 1) *out++ = lowest + (64 * word) + std::countr_zero(bits);
  }
}

}  // namespace

Tiler::Tiler(const source::Source& graph, const Block& block, const Options& options, const Homes& homes)
    : graph_(graph),
      block_(block),
      options_(options),
      homes_(homes),
      window_(options.window_size.value_or(kFormat2Window)) {}

u32 Tiler::next_cell(u64 length) {
  const bool new_window = cells_ == 0 || window_bases_ >= window_;
  if (new_window) {
    windows_.push_back(cells_);
    window_bases_ = 0;
  }
  if (new_window || cell_bases_ >= kCellBases) {
    if (cells_ == kMaxCells) fail(ErrorKind::limit, "a component needs over {} tiles; widen --window-size", kMaxCells);
    ++cells_;
    cell_bases_ = 0;
  }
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
  source::for_each_step(graph_, path, [&](Handle step) {
    if (!block_.range.holds(node_of(step))) Homes::stray(node_of(step));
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
std::vector<std::pair<u32, Home>> Tiler::unplaced_neighbours(std::span<const u32> nodes) const {
  std::vector<std::pair<u32, Home>> found;
  std::vector<Handle> successors;
  for (const u32 offset : nodes) {
    const Home home = homes_[id_of(offset)];
    for (const bool backwards : {false, true}) {
      successors.clear();
      graph_.append_successors(handle_of(id_of(offset), home.reverse() != backwards), successors);
      for (const Handle next : successors) {
        if (!block_.range.holds(node_of(next))) Homes::stray(node_of(next));
        if (homes_[node_of(next)].exists()) continue;
        found.emplace_back(offset_of(node_of(next)), Home(home.number(), is_reverse(next) != backwards, false));
      }
    }
  }
  return found;
}

// Breadth first, so that a node joins the nearest cell. Threads only look; the claims are settled in order.
void Tiler::flood() {
  std::vector<std::vector<std::pair<u32, Home>>> claims;
  while (flooded_ < order_.size()) {
    const auto wave =
        std::span(order_).subspan(flooded_, std::min(order_.size() - flooded_, kFloodChunk * kFloodChunksAtOnce));
    flooded_ += wave.size();
    claims.resize(ceil_div(wave.size(), kFloodChunk));
    io::parallel_for(claims.size(), options_.threads, [&](size_t chunk, unsigned) {
      const auto rest = wave.subspan(chunk * kFloodChunk);
      claims[chunk] = unplaced_neighbours(rest.first(std::min(kFloodChunk, rest.size())));
    });
    for (const auto& chunk : claims) {
      for (const auto& [offset, home] : chunk) {
        if (homes_[id_of(offset)].exists()) continue;
        homes_[id_of(offset)] = home;
        order_.push_back(offset);
      }
    }
  }
}

// Components that the first reference does not enter are cut along another reference, or along their own paths.
void Tiler::place_the_rest() {
  flood();
  cut_along_unplaced(block_.cutters);
  if (block_.cutters_only) return;
  cut_along_unplaced(block_.paths);
  for (NodeId node = block_.range.first; node < block_.range.end; ++node) {
    if (homes_[node].exists() || !graph_.has_node(node)) continue;
    order_.push_back(offset_of(node));
    homes_[node] = {next_cell(graph_.length(node)), false, false};
    flood();
  }
}

// Stable, so a cell's nodes stay in the order in which they were reached. Returns where each cell starts, and one more.
std::vector<u32> Tiler::sort_by_cell(std::span<u32> nodes) {
  std::vector<u32> starts(cells_ + 2);
  for (const u32 offset : order_) ++starts[homes_[id_of(offset)].number() + 2];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const u32 offset : order_) nodes[starts[homes_[id_of(offset)].number() + 1]++] = offset;
  order_ = std::vector<u32>();
  starts.pop_back();
  return starts;
}

void Tiler::finish(Partition& partition) {
  place_the_rest();
  const auto before = static_cast<u32>(partition.nodes.size());
  partition.nodes.resize(before + order_.size());
  const std::span nodes = std::span(partition.nodes).subspan(before);
  const std::vector<u32> cell_starts = sort_by_cell(nodes);

  const u64 budget =
      std::min({options_.max_tile_bytes, kWindowsInBudget * std::min(window_, kMostWeight), kMostWeight});
  std::vector<std::vector<Cut>> cuts(windows_.size());
  windows_.push_back(cells_);
  io::parallel_for(cuts.size(), options_.threads, [&](size_t window, unsigned) {
    const auto cells = std::span(cell_starts).subspan(windows_[window], windows_[window + 1] - windows_[window] + 1);
    cuts[window] = split_window(cells, budget, [&](u32 at) {
      return Load{graph_.length(id_of(nodes[at])) + kNodeWeight, graph_.visits(id_of(nodes[at]))};
    });
  });
  const u32 first_tile = partition.tile_count();
  for (size_t window = 0; window < cuts.size(); ++window) {
    partition.hanging.push_back(false);
    for (const Cut cut : cuts[window]) {
      partition.tile_starts.push_back(before + cut.at);
      partition.hanging.push_back(cut.in_cell);
    }
    partition.tile_starts.push_back(before + cell_starts[windows_[window + 1]]);
    partition.splits += cuts[window].size();
  }

  io::parallel_for(partition.tile_count() - first_tile, options_.threads, [&](size_t index, unsigned) {
    const u32 tile = first_tile + static_cast<u32>(index);
    const std::span own = nodes.subspan(partition.tile_starts[tile] - before, partition.nodes_of(tile).size());
    sort_offsets(own);
    for (const u32 offset : own) homes_[id_of(offset)] = homes_[id_of(offset)].renumbered(tile);
  });
}

}  // namespace pngr::encoder
