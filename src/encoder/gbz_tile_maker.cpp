#include "encoder/gbz_tile_maker.h"

#include <atomic>
#include <utility>

#include "base/fail.h"
#include "encoder/piece_chain.h"
#include "io/parallel.h"

namespace pngr::encoder {
namespace {

// One thread's working memory.
class TileBuilder {
 public:
  TileBuilder(const source::Gbz& graph, const Partition& partition) : graph_(&graph), partition_(&partition) {}

  void build(u32 number) {
    begin_tile(*graph_, *partition_, number, tile);
    first_indexes.clear();
    at_place([&] { return text("near node {}", tile.nodes.ids[std::min(tile.records.size(), tile.nodes.size() - 1)]); },
             [&] {
               for (u32 record = 0; record < tile.nodes.size(); ++record) copy_record(record);
               sums = sum_pieces(tile, kernel_);
             });
    u32 done = UINT32_MAX;
    for (const Entrance& entrance : kernel_.entrances()) {
      if (entrance.record != done) add_inlets(done = entrance.record);
    }
  }

  NamedTile tile;
  std::vector<PieceSum> sums;
  std::vector<u64> first_indexes;  // for each edge, also those that leave the tile

 private:
  // The record of `handle` in this tile, or kOutside.
  [[nodiscard]] u32 record_of(Handle handle, u32 near) const {
    if (handle == kPathEnd) return Records::kOutside;
    const Home home = partition_->home(node_of(handle));
    if (partition_->first_tile + home.number() != tile.id || home.reverse() != is_reverse(handle)) {
      return Records::kOutside;
    }
    return tile.nodes.find(node_of(handle), near).value_or(Records::kOutside);
  }

  [[nodiscard]] TileId tile_of(Handle handle) const {
    return handle == kPathEnd ? tile.id : partition_->tile_id(handle);
  }

  void copy_record(u32 record) {
    Records& records = tile.records;
    PackedRecord packed(graph_->record(tile.handle(record)));
    packed.successors([&](Handle successor, u64 first_index) {
      const u32 target = record_of(successor, record);
      const bool local = target != Records::kOutside;
      records.add_edge(target, local ? static_cast<u32>(std::min<u64>(first_index, UINT32_MAX)) : 0);
      tile.successors.push_back(successor);
      tile.successor_tiles.push_back(local ? tile.id : tile_of(successor));
      first_indexes.push_back(first_index);
    });
    u32 open_rank = 0;
    u64 open_length = 0;
    packed.runs([&](u32 rank, u64 length) {
      if (rank != open_rank && open_length != 0) records.add_run(open_rank, std::exchange(open_length, 0));
      open_rank = rank;
      open_length += length;
      return true;
    });
    if (open_length == 0) corrupt("a link leads to a node that no path visits");
    records.add_run(open_rank, open_length);
    records.end_record();
    for (const Records::Edge& edge : records.edges_of(record)) {
      if (edge.count == 0) corrupt("a record has a link that no path takes");
    }
  }

  // The node's other record has its predecessors, flipped, and how many visits come from each.
  void add_inlets(u32 record) {
    PackedRecord mirror(graph_->record(flipped(tile.handle(record))));
    predecessors_.clear();
    mirror.successors([&](Handle next, u64) { predecessors_.emplace_back(mirrored(next), 0); });
    mirror.runs([&](u32 rank, u64 length) {
      predecessors_[rank].second += length;
      return true;
    });
    std::ranges::sort(predecessors_);
    u64 index = 0;
    for (const auto& [from, count] : predecessors_) {
      if (count == 0 || index + count > tile.records.count(record)) {
        corrupt("the two records of node {} do not agree", tile.nodes.ids[record]);
      }
      if (record_of(from, record) == Records::kOutside) {
        tile.inlets.push_back({record, static_cast<u32>(index), static_cast<u32>(count), from, tile_of(from)});
      }
      index += count;
    }
  }

  const source::Gbz* graph_;
  const Partition* partition_;
  WalkKernel kernel_;
  std::vector<std::pair<Handle, u64>> predecessors_;
};

// No piece has a name before all tiles are built. Their graphs wait in memory, or beyond the budget are built again.
class GbzTileMaker final : public TileMaker {
 public:
  GbzTileMaker(const source::Gbz& graph, const Partition& partition, const Options& options, Progress& progress)
      : partition_(partition),
        options_(options),
        progress_(progress),
        chain_(graph, partition),
        graphs_(partition.tile_count()) {
    for (unsigned worker = 0; worker < options.threads; ++worker) builders_.emplace_back(graph, partition);
  }

  void follow_paths(const RouteSink& sink) override {
    std::atomic<u64> waiting_bytes = 0;
    io::parallel_for(graphs_.size(), options_.threads, [&](size_t number, unsigned worker) {
      TileBuilder& builder = builders_[worker];
      TileGraph graph = build(static_cast<u32>(number), builder);
      chain_.add_tile(builder.tile, builder.sums, builder.first_indexes);
      progress_.advance(graph.facts.nodes);
      waiting_bytes += graph.frame.size();
      if (waiting_bytes <= options_.max_queued_bytes) graphs_[number] = std::move(graph);
    });
    chain_.name_pieces(options_.threads, sink);
  }

  MadeTile make(u32 tile, unsigned worker) override {
    TileGraph& graph = graphs_[tile];
    return {graph.frame.empty() ? build(tile, builders_[worker]) : std::move(graph), chain_.take_pieces(tile)};
  }

 private:
  TileGraph build(u32 number, TileBuilder& builder) const {
    builder.build(number);
    return finish_tile(builder.tile, builder.sums, partition_, options_);
  }

  const Partition& partition_;
  const Options& options_;
  Progress& progress_;
  PieceChain chain_;
  std::vector<TileGraph> graphs_;
  std::vector<TileBuilder> builders_;
};

}  // namespace

std::unique_ptr<TileMaker> gbz_tile_maker(const source::Gbz& graph, const Partition& partition, const Options& options,
                                          Progress& progress) {
  return std::make_unique<GbzTileMaker>(graph, partition, options, progress);
}

}  // namespace pngr::encoder
