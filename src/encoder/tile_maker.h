// Turns a partition into tiles. There is one way from a GBZ's records and one from any source's steps.
#pragma once
#include "encoder/partition.h"
#include "format2/spans.h"
#include "graph/walk_kernel.h"

namespace pngr::encoder {

// What the summaries count in a tile.
struct TileFacts {
  u64 nodes = 0;
  u64 bases = 0;
  u64 other_bases = 0;  // not on the first reference
  u64 sites = 0;        // nodes after which paths part
  u64 distinct_pieces = 0;
  u64 paths = 0;
};

struct TileGraph {
  Buffer frame;     // from format2::encode_graph
  TileFacts facts;  // all but `paths`
};

struct MadeTile {
  TileGraph graph;
  std::vector<Piece> pieces;  // with the archive's path ids
};

// Takes the spans of `partition.paths[index]`, with the archive's tile ids. Safe from many threads.
using RouteSink = std::function<void(size_t index, const format2::SpanJoiner& route)>;

// Serves one partition. Progress counts every node twice: `follow_paths` reports each once, and the caller of `make`
// once more.
class TileMaker {
 public:
  TileMaker() = default;
  TileMaker(const TileMaker&) = delete;
  TileMaker& operator=(const TileMaker&) = delete;
  virtual ~TileMaker() = default;

  // Follows every path, on `options.threads` threads, and gives each route to `sink`. Call once, first.
  virtual void follow_paths(const RouteSink& sink) = 0;
  // Call once for each tile of the partition, from any thread; `worker < options.threads`.
  [[nodiscard]] virtual MadeTile make(u32 tile, unsigned worker) = 0;
};

// Empties `tile`, keeping its memory, and gives it its id, nodes, sides and segments.
void begin_tile(const source::Source& graph, const Partition& partition, u32 number, NamedTile& tile);

// The kernel's sums for a tile that has its records, with bases as weights.
[[nodiscard]] std::vector<PieceSum> sum_pieces(const NamedTile& tile, WalkKernel& kernel);

// Encodes a tile that is whole but for its pieces.
[[nodiscard]] TileGraph finish_tile(const NamedTile& tile, std::span<const PieceSum> sums, const Partition& partition,
                                    const Options& options);

// The quickest maker for this kind of source.
[[nodiscard]] std::unique_ptr<TileMaker> tile_maker(const source::Source& graph, const Partition& partition,
                                                    const Options& options, Progress& progress);

}  // namespace pngr::encoder
