#include "encoder/tile_maker.h"

#include "encoder/gbz_tile_maker.h"
#include "encoder/step_tile_maker.h"
#include "format2/tile.h"

namespace pngr::encoder {

void begin_tile(const source::Source& graph, const Partition& partition, u32 number, NamedTile& tile) {
  tile.id = partition.first_tile + number;
  tile.nodes.clear();
  tile.records.clear();
  tile.sides.clear();
  tile.successors.clear();
  tile.successor_tiles.clear();
  tile.inlets.clear();
  tile.pieces.clear();
  tile.unused_links.clear();
  tile.segments.clear();
  bool named = true;
  for (const u32 offset : partition.nodes_of(number)) {
    const NodeId node = partition.homes.range().first + offset;
    tile.sides.push_back((2 * tile.nodes.size()) + (partition.homes[node].reverse() ? 1 : 0));
    graph.append_sequence(node, tile.nodes.bases);
    tile.nodes.end_node(node);
    std::optional<Segment> segment = named ? graph.segment(node) : std::nullopt;
    named = segment.has_value();
    if (segment) tile.segments.push_back(std::move(*segment));
  }
}

std::vector<PieceSum> sum_pieces(const NamedTile& tile, WalkKernel& kernel) {
  std::vector<u32> lengths(tile.nodes.size());
  for (u32 node = 0; node < lengths.size(); ++node) lengths[node] = tile.nodes.length(node);
  return kernel.sum(tile.records, lengths);
}

TileGraph finish_tile(const NamedTile& tile, std::span<const PieceSum> sums, const Partition& partition,
                      const Options& options) {
  TileFacts facts{.nodes = tile.nodes.size(), .bases = tile.nodes.bases.size()};
  for (u32 node = 0; node < tile.nodes.size(); ++node) {
    if (!partition.homes[tile.nodes.ids[node]].on_reference()) facts.other_bases += tile.nodes.length(node);
    const size_t edges = tile.records.edges_of(node).size();
    if (edges > 2 || (edges == 2 && tile.successors[tile.records.first_edge(node)] != kPathEnd)) ++facts.sites;
  }
  std::vector<u64> fingerprints(sums.size());
  std::ranges::transform(sums, fingerprints.begin(), &PieceSum::fingerprint);
  // Equal pieces mostly lie side by side, which leaves few to sort.
  fingerprints.erase(std::ranges::unique(fingerprints).begin(), fingerprints.end());
  sort_unique(fingerprints);
  facts.distinct_pieces = fingerprints.size();
  // Format 2 has no uncompressed tiles, so the codec "none" means the quickest level.
  return {format2::encode_graph(tile, std::max(1, static_cast<int>(options.tile_codec()))), facts};
}

std::unique_ptr<TileMaker> tile_maker(const source::Source& graph, const Partition& partition, const Options& options,
                                      Progress& progress) {
  const auto* const gbz = dynamic_cast<const source::Gbz*>(&graph);
  if (gbz == nullptr) return step_tile_maker(graph, partition, options, progress);
  return gbz_tile_maker(*gbz, partition, options, progress);
}

}  // namespace pngr::encoder
