#include "encoder/partition.h"

#include <bit>
#include <map>

#include "base/fail.h"
#include "encoder/tiling.h"
#include "io/parallel.h"

namespace pngr::encoder {
namespace {

using source::NodeRange;

constexpr u64 kChunkNodes = 1U << 14;
// Blocks are partitioned together so that threads have work, but few enough to bound memory.
constexpr u64 kBatchNodesForAThread = 1U << 21;
constexpr u64 kMostBatchNodes = 1U << 24;

// What the links of a chunk of ids say about where a block can end.
struct Reach {
  NodeId last_end = 0;  // the last id that no link from an earlier node of the chunk reaches or passes; 0 for none
  NodeId farthest = 0;
};

Reach reach_of(const source::Source& graph, NodeRange chunk) {
  Reach reach;
  std::vector<Handle> neighbours;
  for (NodeId node = chunk.first; node < chunk.end; ++node) {
    neighbours.clear();
    graph.append_successors(handle_of(node, false), neighbours);
    graph.append_successors(handle_of(node, true), neighbours);
    for (const Handle next : neighbours) reach.farthest = std::max(reach.farthest, node_of(next));
    if (reach.farthest <= node) reach.last_end = node + 1;
  }
  return reach;
}

// Ranges of ids that no link leaves. Most graphs number one chromosome after another; if not, there is one block.
std::vector<Block> find_blocks(const source::Source& graph, unsigned threads, Progress& progress) {
  const NodeRange all = graph.node_range();
  std::vector<Reach> reaches(all.size() > kChunkNodes ? ceil_div(all.size(), kChunkNodes) : 0);
  progress.phase("path_index", all.size(), "nodes");
  io::parallel_for(reaches.size(), threads, [&](size_t index, unsigned) {
    const NodeId first = all.first + (index * kChunkNodes);
    const NodeRange chunk{first, std::min(all.end, first + kChunkNodes)};
    reaches[index] = reach_of(graph, chunk);
    progress.advance(chunk.size());
  });
  std::vector<Block> blocks{{all}};
  NodeId farthest = 0;
  for (const Reach& reach : reaches) {
    if (reach.last_end > farthest && reach.last_end < all.end) {
      blocks.back().range.end = reach.last_end;
      blocks.push_back({{reach.last_end, all.end}});
    }
    farthest = std::max(farthest, reach.farthest);
  }
  return blocks;
}

// A path with no steps goes to the last block.
Block& block_of(std::vector<Block>& blocks, const source::Source& graph, PathId path) {
  const Handle first = graph.path_start(path).handle;
  if (first == kPathEnd) return blocks.back();
  return *std::ranges::upper_bound(blocks, node_of(first), {}, [](const Block& block) { return block.range.end; });
}

void assign_paths(const source::Source& graph, const References& references, std::vector<Block>& blocks) {
  for (PathId path = 0; path < graph.paths().size(); ++path) block_of(blocks, graph, path).paths.push_back(path);
  std::map<std::string_view, std::vector<PathId>> by_sample;
  for (const PathId path : references.selected) by_sample[graph.paths()[path].sample].push_back(path);
  bool first_sample = true;
  for (const std::string& sample : references.samples) {
    for (const PathId path : by_sample[sample]) {
      Block& block = block_of(blocks, graph, path);
      block.cutters.push_back(path);
      if (first_sample) ++block.first_sample_cutters;
    }
    first_sample = first_sample && by_sample[sample].empty();
    by_sample.erase(sample);
  }
  for (const auto& [sample, paths] : by_sample) {
    for (const PathId path : paths) block_of(blocks, graph, path).cutters.push_back(path);
  }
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

// Blocks are cut at the same time, each on its share of the threads.
void cut_blocks(const source::Source& graph, std::span<const Block> blocks, const Waypoints& waypoints,
                const Options& options, Partition& partition) {
  std::vector<Tiling> tilings(blocks.size());
  io::parallel_for(blocks.size(), options.threads, [&](size_t index, unsigned) {
    const u64 share = ceil_div(options.threads * blocks[index].range.size(), partition.homes.range().size() + 1);
    tilings[index] = tile_block(graph, blocks[index], waypoints, options, std::max(1U, static_cast<unsigned>(share)),
                                partition.homes);
  });
  for (Tiling& tiling : tilings) {
    partition.tiles.insert(partition.tiles.end(), tiling.tiles.begin(), tiling.tiles.end());
    for (const PlannedTile& tile : tiling.tiles) partition.node_count += tile.nodes.size();
    partition.splits += tiling.splits;
    partition.block_nodes.push_back(std::move(tiling.nodes));
  }
  io::parallel_for(partition.tile_count(), options.threads, [&](size_t tile, unsigned) {
    sort_offsets(partition.tiles[tile].nodes);
    for (const u32 offset : partition.tiles[tile].nodes) {
      Home& home = partition.homes[partition.homes.range().first + offset];
      home = home.renumbered(static_cast<u32>(tile));
    }
  });
}

Partition partition_of(const source::Source& graph, std::span<const Block> blocks, const Waypoints& waypoints,
                       const Options& options) {
  Partition partition{Homes({blocks.front().range.first, blocks.back().range.end})};
  cut_blocks(graph, blocks, waypoints, options, partition);
  for (const Block& block : blocks) {
    std::ranges::copy_if(block.paths, std::back_inserter(partition.paths), [&](PathId path) {
      const Handle first = graph.path_start(path).handle;
      if (!block.cutters_only) return true;
      if (first == kPathEnd) return std::ranges::find(block.cutters, path) != block.cutters.end();
      return partition.homes[node_of(first)].exists();
    });
  }
  return partition;
}

}  // namespace

Homes::Homes(NodeRange range) : range_(range), homes_(nullptr, std::free) {
  if (range.size() >= UINT32_MAX) {
    fail(ErrorKind::limit, "a component spans {} node ids, and the limit is {}", range.size(), UINT32_MAX - 1);
  }
  homes_.reset(static_cast<Home*>(std::calloc(range.size() + 1, sizeof(Home))));
  if (!homes_) throw std::bad_alloc();
}

void Homes::stray(NodeId node) { corrupt("a link leads to node {}, which has no link back", node); }

void partition_graph(const source::Source& graph, const References& references, const Options& options,
                     Progress& progress, const std::function<void(const Partition&)>& take) {
  // With a contig, the flood finds its components, and no other record is read.
  std::vector<Block> blocks = options.selection.is_partial()
                                  ? std::vector<Block>{{.range = graph.node_range(), .cutters_only = true}}
                                  : find_blocks(graph, options.threads, progress);
  assign_paths(graph, references, blocks);
  if (!options.selection.is_partial()) progress.phase("archive_build", 2 * graph.node_range().size(), "nodes");

  std::vector<PathId> walked;
  for (const Block& block : blocks) {
    std::ranges::copy(std::span(block.cutters).first(block.first_sample_cutters), std::back_inserter(walked));
  }
  const Waypoints waypoints = find_waypoints(graph, walked, options.threads);
  const u64 batch_nodes = std::min(kMostBatchNodes, kBatchNodesForAThread * options.threads);
  u64 tiles = 0;
  PathId paths = 0;
  for (size_t first = 0, end = 0; first < blocks.size(); first = end) {
    ++end;
    while (end < blocks.size() && blocks[end].range.end - blocks[first].range.first <= batch_nodes) ++end;
    Partition partition = partition_of(graph, std::span(blocks).subspan(first, end - first), waypoints, options);
    partition.first_tile = static_cast<TileId>(tiles);
    partition.first_path = paths;
    tiles += partition.tile_count();
    paths += static_cast<PathId>(partition.paths.size());
    if (tiles >= UINT32_MAX) fail(ErrorKind::limit, "the archive would have {} tiles; widen --window-size", tiles);
    if (options.selection.is_partial()) {
      progress.phase("archive_build", 2 * partition.node_count, "nodes");
    } else {
      progress.advance(2 * (partition.homes.range().size() - partition.node_count));  // ids that are no node
    }
    take(partition);
  }
}

}  // namespace pngr::encoder
