// Cuts the paths of a partition into pieces, and sorts those by tile through scratch.
#pragma once
#include "encoder/tile_maker.h"
#include "io/buckets.h"

namespace pngr::encoder {

struct CutPiece {
  Piece name;
  u32 ordinal = 0;         // the pieces of its path before it
  Handle from = kPathEnd;  // these two are in the direction of the records
  Handle to = kPathEnd;
  Bytes steps;

  // Its records in their own direction, or with `turned` from last to first. The result lies in `buffer`.
  [[nodiscard]] std::span<const u32> records(bool turned, std::vector<u32>& buffer) const;
};

class PieceStore {
 public:
  PieceStore(const source::Source& graph, const Partition& partition, const Options& options);

  // Call once, first. Gives each route to `sink`, and reports each node of the partition once.
  void cut(const RouteSink& sink, Progress& progress);
  // Of `partition.paths[index]`.
  [[nodiscard]] u32 piece_count(size_t index) const noexcept { return piece_counts_[index]; }
  // By path, then by offset. The pieces point into `bytes`. Safe from many threads.
  [[nodiscard]] std::vector<CutPiece> read(u32 tile, ByteWriter& bytes) const;

 private:
  struct Seat;

  format2::SpanJoiner cut_path(size_t index, const Seat* seats, unsigned worker);

  const source::Source& graph_;
  const Partition& partition_;
  const Options& options_;
  io::Buckets buckets_;
  std::vector<u32> piece_counts_;
};

}  // namespace pngr::encoder
