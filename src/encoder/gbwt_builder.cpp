// A tile has two halves: the records of its stored handles, and those of the flipped ones. All that a half cannot
// know by itself is the order of the pieces within each inlet, which is the order of all that came before them. So the
// halves are built twice. The first time only numbers their distinct pieces. Each sequence is then a short text of
// such numbers, and sorting the suffixes of those texts gives the order for the second time.
#include "encoder/gbwt_builder.h"

#include "base/fail.h"
#include "encoder/piece_store.h"
#include "encoder/record_builder.h"
#include "encoder/suffix_array.h"
#include "io/parallel.h"
#include "io/scratch.h"

namespace pngr::encoder {
namespace {

class BuiltGbwt final : public source::PackedGraph {
 public:
  BuiltGbwt(const source::Source& graph, const io::Path& scratch_dir)
      : range_(graph.node_range()),
        bytes_(scratch_dir),
        offsets_(scratch_dir, range_.size()),
        starts_(2 * graph.paths().size()) {
    bytes_.push(std::array<u8, 4>{1, 0, 1, 0});  // the two empty records of an id that no path visits
  }

  // `packed` has the two records of each node, each with its length in front.
  void add(std::span<const NodeId> nodes, Bytes packed) {
    ByteReader in(packed);
    for (const NodeId node : nodes) {
      offsets_[node - range_.first] = bytes_.size() + (packed.size() - in.remaining());
      in.short_text();
      in.short_text();
    }
    bytes_.append(packed);
  }
  void set_start(u64 sequence, Position start) { starts_[sequence] = start; }
  void finish() { bytes_.finish(); }

  [[nodiscard]] std::array<Bytes, 2> records(NodeId node) const override {
    if (!range_.holds(node)) corrupt("there is no node {}", node);
    ByteReader in(bytes_.bytes().subspan(offsets_[node - range_.first]));
    return {as_bytes(in.short_text()), as_bytes(in.short_text())};
  }
  [[nodiscard]] Position sequence_start(u64 sequence) const override { return starts_[sequence]; }

 private:
  source::NodeRange range_;
  io::ScratchStream bytes_;
  io::ScratchArray<u64> offsets_;
  std::vector<Position> starts_;
};

// Where the first visit that takes a link between two halves lands.
struct Landing {
  Link link;
  u32 first_index;
};

class PartitionBuilder {
 public:
  PartitionBuilder(const source::Source& graph, const Partition& partition, const Options& options, BuiltGbwt& out)
      : partition_(partition),
        threads_(options.threads),
        store_(graph, partition, options),
        out_(out),
        workers_(threads_) {}

  void run(Progress& progress) {
    Progress silent;
    store_.cut([](size_t, const format2::SpanJoiner&) {}, silent);
    lay_out_text();
    for_each_tile(progress, &PartitionBuilder::number_pieces, [&](Numbered numbered) {
      for (const auto& [place, number] : numbered.numbers) text_[place] = alphabet_ + number;
      alphabet_ += numbered.distinct;
      landings_.insert(landings_.end(), numbered.landings.begin(), numbered.landings.end());
    });
    std::ranges::sort(landings_, {}, &Landing::link);
    rank_suffixes();
    for_each_tile(progress, &PartitionBuilder::pack_tile,
                  [&](Packed packed) { out_.add(packed.nodes, packed.records.bytes()); });
  }

 private:
  struct alignas(64) Worker {
    std::array<Tile, 2> halves;
    RecordBuilder builder;
    std::vector<CutPiece> pieces;
    ByteWriter bytes;
    std::array<std::vector<u32>, 2> records;
  };
  struct Numbered {
    std::vector<std::pair<u32, u32>> numbers;  // a place in the text, and the number of the piece there
    u32 distinct = 0;
    std::vector<Landing> landings;
  };
  struct Packed {
    std::vector<NodeId> nodes;
    ByteWriter records;
  };

  template <class Make, class Keep>
  void for_each_tile(Progress& progress, Make make, const Keep& keep) {
    io::pipeline(
        partition_.tile_count(), threads_, size_t{4} * threads_,
        [&](size_t number, unsigned worker) {
          return (this->*make)(load_tile(static_cast<u32>(number), workers_[worker]));
        },
        [&](size_t number, auto made) {
          keep(std::move(made));
          progress.advance(partition_.nodes_of(static_cast<u32>(number)).size());
        });
  }

  Worker& load_tile(u32 number, Worker& own) const {
    own.pieces = store_.read(number, own.bytes);
    for (const bool turned : {false, true}) {
      Tile& half = own.halves[turned ? 1 : 0];
      half.nodes.clear();
      half.sides.clear();
      for (const u32 offset : partition_.nodes_of(number)) {
        const NodeId node = partition_.homes.range().first + offset;
        half.sides.push_back(
            static_cast<u32>(handle_of(half.nodes.size(), partition_.homes[node].reverse() != turned)));
        half.nodes.end_node(node);
      }
    }
    return own;
  }

  // The text has each sequence's pieces from last to first, and then a symbol of the sequence's own.
  void lay_out_text() {
    u64 size = 0;
    for (size_t index = 0; index < partition_.paths.size(); ++index) {
      text_starts_.push_back(static_cast<u32>(size));
      size += 2 * (u64{store_.piece_count(index)} + 1);
    }
    if (size >= UINT32_MAX) fail(ErrorKind::limit, "its paths have over 2^31 pieces in one component; use format 2");
    text_.resize(size);
    for (size_t index = 0; index < partition_.paths.size(); ++index) {
      const u32 stride = store_.piece_count(index) + 1;
      text_[text_starts_[index] + stride - 1] = alphabet_++;
      text_[text_starts_[index] + (2 * stride) - 1] = alphabet_++;
    }
  }

  [[nodiscard]] u32 place_of(const CutPiece& piece, bool turned) const {
    const size_t index = piece.name.path - partition_.first_path;
    const u32 count = store_.piece_count(index);
    return text_starts_[index] + (piece.name.reverse == turned ? count - 1 - piece.ordinal : count + 1 + piece.ordinal);
  }

  static Link ends_of(const CutPiece& piece, bool turned) {
    return turned ? Link{mirrored(piece.to), mirrored(piece.from)} : Link{piece.from, piece.to};
  }

  static void build_half(Worker& own, bool turned) {
    own.builder.begin(own.halves[turned ? 1 : 0]);
    for (const CutPiece& piece : own.pieces) {
      const Link ends = ends_of(piece, turned);
      own.builder.add_piece(ends.from, piece.records(turned, own.records[0]), ends.to);
    }
    own.builder.finish();
  }

  static bool is_same(const CutPiece& left, const CutPiece& right, Worker& own) {
    if (left.from != right.from || left.to != right.to) return false;
    if (left.name.reverse == right.name.reverse) return std::ranges::equal(left.steps, right.steps);
    return std::ranges::equal(left.records(false, own.records[0]), right.records(false, own.records[1]));
  }

  Numbered number_pieces(Worker& own) const {
    Numbered numbered;
    for (const bool turned : {false, true}) {
      build_half(own, turned);
      const CutPiece* before = nullptr;
      for (const u32 index : own.builder.exit_order()) {
        const CutPiece& piece = own.pieces[index];
        if (before == nullptr || !is_same(*before, piece, own)) ++numbered.distinct;
        numbered.numbers.emplace_back(place_of(piece, turned), numbered.distinct - 1);
        before = &piece;
      }
      for (const Inlet& inlet : own.builder.inlets()) {
        numbered.landings.push_back({{inlet.from, own.halves[turned ? 1 : 0].handle(inlet.record)}, inlet.first_index});
      }
    }
    return numbered;
  }

  // Replaces each symbol with the rank of its suffix.
  void rank_suffixes() {
    const std::vector<u32> sorted = suffix_array(text_, alphabet_);
    for (u32 rank = 0; rank < sorted.size(); ++rank) text_[sorted[rank]] = rank;
  }

  void note_starts(const Worker& own, bool turned) const {
    auto index = own.builder.piece_order().begin();
    for (const Inlet& inlet : own.builder.inlets()) {
      for (u32 rank = 0; rank < inlet.count; ++rank, ++index) {
        if (inlet.from != kPathEnd) continue;
        const Piece& name = own.pieces[*index].name;
        out_.set_start(handle_of(partition_.paths[name.path - partition_.first_path], name.reverse != turned),
                       {own.halves[turned ? 1 : 0].handle(inlet.record), u64{inlet.first_index} + rank});
      }
    }
  }

  void pack_record(const Tile& half, u32 record, ByteWriter& out) const {
    const Records& records = half.records;
    const size_t sigma = records.edges_of(record).size();
    out.varint(sigma);
    Handle previous = 0;
    for (u32 edge = records.first_edge(record); edge < records.first_edge(record + 1); ++edge) {
      const Link link{half.handle(record), half.successors[edge]};
      const bool crosses = records.edges[edge].target == Records::kOutside && link.to != kPathEnd;
      out.varint(link.to - previous);
      out.varint(crosses ? std::ranges::lower_bound(landings_, link, {}, &Landing::link)->first_index
                         : records.edges[edge].first_index);
      previous = link.to;
    }
    u32 begin = 0;
    for (const Records::Run& run : records.runs_of(record)) {
      pack_run(out, sigma, run.edge - records.first_edge(record), run.end - begin);
      begin = run.end;
    }
  }

  Packed pack_tile(Worker& own) const {
    for (const bool turned : {false, true}) {
      std::ranges::sort(own.pieces, {}, [&](const CutPiece& piece) { return text_[place_of(piece, turned) + 1]; });
      build_half(own, turned);
      note_starts(own, turned);
    }
    Packed packed{own.halves[0].nodes.ids, {}};
    ByteWriter record;
    for (u32 node = 0; node < packed.nodes.size(); ++node) {
      for (const bool reverse : {false, true}) {
        record.clear();
        pack_record(own.halves[own.halves[0].reverse(node) == reverse ? 0 : 1], node, record);
        packed.records.short_text(as_text(record.bytes()));
      }
    }
    return packed;
  }

  const Partition& partition_;
  unsigned threads_;
  PieceStore store_;
  BuiltGbwt& out_;
  std::vector<Worker> workers_;
  std::vector<u32> text_starts_;  // for each path of the partition
  std::vector<u32> text_;
  u32 alphabet_ = 0;
  std::vector<Landing> landings_;
};

}  // namespace

std::unique_ptr<source::PackedGraph> build_gbwt(const source::Source& graph, const Options& options,
                                                Progress& progress) {
  const Options tiling{
      .window_size = options.window_size, .threads = options.threads, .scratch_dir = options.scratch_dir};
  auto gbwt = std::make_unique<BuiltGbwt>(graph, options.scratch_dir);
  // The records do not depend on the tiles, but the work grows with the pieces, so cut along a reference.
  Progress silent;
  partition_graph(graph, choose_references(graph, tiling, silent), tiling, progress,
                  [&](const Partition& partition) { PartitionBuilder(graph, partition, tiling, *gbwt).run(progress); });
  gbwt->finish();
  return gbwt;
}

}  // namespace pngr::encoder
