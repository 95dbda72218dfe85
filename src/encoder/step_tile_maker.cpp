#include "encoder/step_tile_maker.h"

#include "encoder/record_builder.h"
#include "io/buckets.h"
#include "io/parallel.h"
#include "io/scratch.h"
#include "source/links.h"

namespace pngr::encoder {
namespace {

// All that cutting needs to know of a node, in one place.
struct Seat {
  u32 course;  // 2 * its tile's number, plus 1 if its record is that of its reverse handle
  u32 record;
  u32 length;
};

// A piece as its bucket holds it, in the direction of the records.
struct StoredPiece {
  Piece name;
  Handle from = kPathEnd;
  Handle to = kPathEnd;
  Bytes records;  // as differences

  void write(ByteWriter& out) const {
    for (const u64 value : {u64{name.path}, u64{name.reverse}, name.offset, from, to}) out.varint(value);
    out.short_text(as_text(records));
  }
  static StoredPiece read(ByteReader& in) {
    return {{in.varint32(), in.varint() != 0, in.varint()}, in.varint(), in.varint(), as_bytes(in.short_text())};
  }
};

Handle mirrored(Handle handle) noexcept { return handle == kPathEnd ? handle : flipped(handle); }

// The links from this tile's nodes that are neither an edge nor an inlet of it.
void find_unused_links(const source::Source& graph, NamedTile& tile) {
  std::vector<Link> used;
  for (u32 record = 0; record < tile.records.size(); ++record) {
    for (u32 edge = tile.records.first_edge(record); edge < tile.records.first_edge(record + 1); ++edge) {
      used.push_back(Link{tile.handle(record), tile.successors[edge]}.canonical());
    }
  }
  for (const Inlet& inlet : tile.inlets) used.push_back(Link{inlet.from, tile.handle(inlet.record)}.canonical());
  std::ranges::sort(used);
  std::ranges::set_difference(source::canonical_links(graph, tile.nodes.ids), used,
                              std::back_inserter(tile.unused_links));
}

class StepTileMaker final : public TileMaker {
 public:
  StepTileMaker(const source::Source& graph, const Partition& partition, const Options& options, Progress& progress)
      : graph_(graph),
        partition_(partition),
        options_(options),
        progress_(progress),
        buckets_(options.scratch_dir, partition.tile_count(), options.threads),
        workers_(options.threads) {}

  void follow_paths(const RouteSink& sink) override {
    const io::ScratchArray<Seat> seats = find_seats();
    const size_t count = partition_.paths.size();
    const auto share = [&](size_t paths) { return partition_.nodes.size() * paths / count; };
    io::parallel_for(count, options_.threads, [&](size_t index, unsigned worker) {
      sink(index, cut_path(index, seats.data(), worker));
      progress_.advance(share(index + 1) - share(index));
    });
    if (count == 0) progress_.advance(partition_.nodes.size());
    buckets_.finish();
  }

  MadeTile make(u32 number, unsigned worker) override {
    Worker& own = workers_[worker];
    NamedTile& tile = own.tile;
    begin_tile(graph_, partition_, number, tile);
    const std::vector<StoredPiece> pieces = read_pieces(number, own.bytes);
    own.builder.begin(tile);
    for (const StoredPiece& piece : pieces) {
      own.records.resize(std::max(own.records.size(), piece.records.size()));
      size_t count = 0;
      u64 record = 0;
      for (ByteReader in(piece.records); !in.done();)
        own.records[count++] = static_cast<u32>(record = in.delta(record));
      const std::span records(own.records.data(), count);
      if (piece.name.reverse) std::ranges::reverse(records);
      own.builder.add_piece(piece.from, records, piece.to);
    }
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

  [[nodiscard]] io::ScratchArray<Seat> find_seats() const {
    const source::NodeRange range = partition_.homes.range();
    io::ScratchArray<Seat> seats(options_.scratch_dir, range.size());
    io::parallel_for(partition_.tile_count(), options_.threads, [&](size_t number, unsigned) {
      u32 record = 0;
      for (const u32 offset : partition_.nodes_of(static_cast<u32>(number))) {
        const NodeId node = range.first + offset;
        seats[offset] = {static_cast<u32>(handle_of(number, partition_.homes[node].reverse())), record++,
                         graph_.length(node)};
      }
    });
    return seats;
  }

  format2::SpanJoiner cut_path(size_t index, const Seat* seats, unsigned worker) {
    format2::SpanJoiner route;
    ByteWriter records;
    const NodeId first_node = partition_.homes.range().first;
    u32 course = UINT32_MAX;  // as in Seat, but the last bit says that the path runs against the records
    Handle before = kPathEnd;
    Handle last = kPathEnd;
    u64 bases = 0;
    u32 record = 0;
    const auto end_piece = [&](Handle after) {
      const bool reverse = (course & 1) != 0;
      const StoredPiece piece{{partition_.first_path + static_cast<PathId>(index), reverse, route.length()},
                              reverse ? mirrored(after) : before,
                              reverse ? mirrored(before) : after,
                              records.bytes()};
      ByteWriter& out = workers_[worker].bytes;
      out.clear();
      piece.write(out);
      buckets_.add(worker, course >> 1, out.bytes());
      route.add(bases, partition_.first_tile + (course >> 1));
    };
    source::for_each_step(graph_, partition_.paths[index], [&](Handle step) {
      const Seat seat = seats[node_of(step) - first_node];
      if (const auto own = static_cast<u32>(seat.course ^ (step & 1)); own != course) [[unlikely]] {
        if (last != kPathEnd) end_piece(step);
        records.clear();
        course = own;
        before = last;
        bases = record = 0;
      }
      records.delta(seat.record, record);
      record = seat.record;
      bases += seat.length;
      last = step;
    });
    if (last != kPathEnd) end_piece(kPathEnd);
    return route;
  }

  // In an order that does not depend on the threads.
  std::vector<StoredPiece> read_pieces(u32 number, ByteWriter& bytes) const {
    buckets_.read(number, bytes);
    std::vector<StoredPiece> pieces;
    for (ByteReader in(bytes.bytes()); !in.done();) pieces.push_back(StoredPiece::read(in));
    std::ranges::sort(pieces, {},
                      [](const StoredPiece& piece) { return std::pair(piece.name.path, piece.name.offset); });
    return pieces;
  }

  const source::Source& graph_;
  const Partition& partition_;
  const Options& options_;
  Progress& progress_;
  io::Buckets buckets_;
  std::vector<Worker> workers_;
};

}  // namespace

std::unique_ptr<TileMaker> step_tile_maker(const source::Source& graph, const Partition& partition,
                                           const Options& options, Progress& progress) {
  return std::make_unique<StepTileMaker>(graph, partition, options, progress);
}

}  // namespace pngr::encoder
