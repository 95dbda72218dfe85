#include "encoder/step_tile_maker.h"

#include "encoder/piece_store.h"
#include "encoder/record_builder.h"
#include "graph/tile_links.h"
#include "source/links.h"

namespace pngr::encoder {
namespace {

// The links from this tile's nodes that are neither an edge nor an inlet of it.
void find_unused_links(const source::Source& graph, NamedTile& tile) {
  std::vector<Link> unused;
  std::ranges::set_difference(source::canonical_links(graph, tile.nodes.ids), links_of(tile),
                              std::back_inserter(unused));
  tile.unused_links = std::move(unused);
}

class StepTileMaker final : public TileMaker {
 public:
  StepTileMaker(const source::Source& graph, const Partition& partition, const Options& options, Progress& progress)
      : graph_(graph),
        partition_(partition),
        options_(options),
        progress_(progress),
        store_(graph, partition, options),
        workers_(options.threads) {}

  void follow_paths(const RouteSink& sink) override { store_.cut(sink, progress_); }

  MadeTile make(u32 number, unsigned worker) override {
    Worker& own = workers_[worker];
    NamedTile& tile = own.tile;
    begin_tile(graph_, partition_, number, tile);
    const std::vector<CutPiece> pieces = store_.read(number, own.bytes);
    own.builder.begin(tile);
    for (const CutPiece& piece : pieces) own.builder.add_piece(piece.from, piece.records(false, own.records), piece.to);
    own.builder.finish();

    const auto tile_of = [&](Handle handle) { return handle == kPathEnd ? tile.id : partition_.tile_id(handle); };
    tile.inlets.assign(own.builder.inlets().begin(), own.builder.inlets().end());
    for (Inlet& inlet : tile.inlets) inlet.from_tile = tile_of(inlet.from);
    for (const Handle successor : tile.successors) tile.successor_tiles.push_back(tile_of(successor));
    find_unused_links(graph_, tile);
    MadeTile made{finish_tile(tile, sum_pieces(tile, own.kernel), partition_, options_), {}};
    for (const u32 piece : own.builder.piece_order()) made.pieces.push_back(pieces[piece].name);
    return made;
  }

 private:
  struct alignas(64) Worker {
    NamedTile tile;
    RecordBuilder builder;
    WalkKernel kernel;
    std::vector<u32> records;
    ByteWriter bytes;
  };

  const source::Source& graph_;
  const Partition& partition_;
  const Options& options_;
  Progress& progress_;
  PieceStore store_;
  std::vector<Worker> workers_;
};

}  // namespace

std::unique_ptr<TileMaker> step_tile_maker(const source::Source& graph, const Partition& partition,
                                           const Options& options, Progress& progress) {
  return std::make_unique<StepTileMaker>(graph, partition, options, progress);
}

}  // namespace pngr::encoder
