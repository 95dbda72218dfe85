#include "encoder/piece_store.h"

#include "io/parallel.h"
#include "io/scratch.h"

namespace pngr::encoder {
namespace {

void write_piece(const CutPiece& piece, ByteWriter& out) {
  const Piece& name = piece.name;
  for (const u64 value : {u64{name.path}, u64{name.reverse}, name.offset, u64{piece.ordinal}, piece.from, piece.to}) {
    out.varint(value);
  }
  out.short_text(as_text(piece.steps));
}

CutPiece read_piece(ByteReader& in) {
  return {{in.varint32(), in.varint() != 0, in.varint()},
          in.varint32(),
          in.varint(),
          in.varint(),
          as_bytes(in.short_text())};
}

}  // namespace

// The steps are differences of record numbers, in the direction of the path.
std::span<const u32> CutPiece::records(bool turned, std::vector<u32>& buffer) const {
  buffer.resize(std::max(buffer.size(), steps.size()));
  size_t count = 0;
  u64 record = 0;
  for (ByteReader in(steps); !in.done();) {
    record = in.delta(record);
    buffer[count++] = static_cast<u32>(record);
  }
  const std::span found(buffer.data(), count);
  if (name.reverse != turned) std::ranges::reverse(found);
  return found;
}

// All that cutting needs to know of a node, in one place.
struct PieceStore::Seat {
  u32 course;  // 2 * its tile's number, plus 1 if its record is that of its reverse handle
  u32 record;
  u32 length;
};

PieceStore::PieceStore(const source::Source& graph, const Partition& partition, const Options& options)
    : graph_(graph),
      partition_(partition),
      options_(options),
      buckets_(options.scratch_dir, partition.tile_count(), options.threads),
      piece_counts_(partition.paths.size()) {}

void PieceStore::cut(const RouteSink& sink, Progress& progress) {
  const source::NodeRange range = partition_.homes.range();
  const io::ScratchArray<Seat> seats(options_.scratch_dir, range.size());
  io::parallel_for(partition_.tile_count(), options_.threads, [&](size_t number, unsigned) {
    u32 record = 0;
    for (const u32 offset : partition_.nodes_of(static_cast<u32>(number))) {
      const NodeId node = range.first + offset;
      seats[offset] = {static_cast<u32>(handle_of(number, partition_.homes[node].reverse())), record++,
                       graph_.length(node)};
    }
  });
  const size_t count = partition_.paths.size();
  const auto share = [&](size_t paths) { return partition_.node_count * paths / count; };
  io::parallel_for(count, options_.threads, [&](size_t index, unsigned worker) {
    sink(index, cut_path(index, seats.data(), worker));
    progress.advance(share(index + 1) - share(index));
  });
  if (count == 0) progress.advance(partition_.node_count);
  buckets_.finish();
}

format2::SpanJoiner PieceStore::cut_path(size_t index, const Seat* seats, unsigned worker) {
  format2::SpanJoiner route;
  ByteWriter steps;
  ByteWriter out;
  const NodeId first_node = partition_.homes.range().first;
  u32 course = UINT32_MAX;  // as in Seat, but the last bit says that the path runs against the records
  Handle before = kPathEnd;
  Handle last = kPathEnd;
  u64 bases = 0;
  u32 record = 0;
  const auto end_piece = [&](Handle after) {
    const bool reverse = (course & 1) != 0;
    out.clear();
    write_piece({{partition_.first_path + static_cast<PathId>(index), reverse, route.length()},
                 piece_counts_[index]++,
                 reverse ? mirrored(after) : before,
                 reverse ? mirrored(before) : after,
                 steps.bytes()},
                out);
    buckets_.add(worker, course >> 1, out.bytes());
    route.add(bases, partition_.first_tile + (course >> 1));
  };
  source::for_each_step(graph_, partition_.paths[index], [&](Handle step) {
    const Seat seat = seats[node_of(step) - first_node];
    if (const auto own = static_cast<u32>(seat.course ^ (step & 1)); own != course) [[unlikely]] {
      if (last != kPathEnd) end_piece(step);
      steps.clear();
      course = own;
      before = last;
      bases = record = 0;
    }
    steps.delta(seat.record, record);
    record = seat.record;
    bases += seat.length;
    last = step;
  });
  if (last != kPathEnd) end_piece(kPathEnd);
  return route;
}

std::vector<CutPiece> PieceStore::read(u32 tile, ByteWriter& bytes) const {
  buckets_.read(tile, bytes);
  std::vector<CutPiece> pieces;
  for (ByteReader in(bytes.bytes()); !in.done();) pieces.push_back(read_piece(in));
  std::ranges::sort(pieces, {}, [](const CutPiece& piece) { return std::pair(piece.name.path, piece.name.offset); });
  return pieces;
}

}  // namespace pngr::encoder
