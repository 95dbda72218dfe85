#include "encoder/format2_encoder.h"

#include <future>

#include "base/fail.h"
#include "encoder/annotations.h"
#include "encoder/format2_summaries.h"
#include "encoder/provenance.h"
#include "encoder/tile_maker.h"
#include "io/parallel.h"

namespace pngr::encoder {
namespace {

constexpr size_t kTilesQueuedForAThread = 16;

// Genes are checked before any tile is written, and for that the references must be measured.
std::optional<format::GeneSet> genes_of(const source::Source& graph, const References& references,
                                        const Options& options, Progress& progress) {
  if (options.annotations.file.empty()) return std::nullopt;
  std::vector<PathInfo> measured(references.selected.size());
  io::parallel_for(measured.size(), options.threads, [&](size_t index, unsigned) {
    PathInfo& path = measured[index] = graph.paths()[references.selected[index]];
    source::for_each_step(graph, references.selected[index],
                          [&](Handle step) { path.length += graph.length(node_of(step)); });
  });
  return read_annotations(options, measured, progress);
}

u64 distinct_paths(std::span<const Piece> pieces, const format2::TileRef& ref) {
  std::vector<bool> seen(ref.end_path - ref.first_path);
  u64 count = 0;
  for (const Piece& piece : pieces) {
    if (!seen[piece.path - ref.first_path]) ++count;
    seen[piece.path - ref.first_path] = true;
  }
  return count;
}

class Encoder {
 public:
  Encoder(const source::Source& graph, const References& references, const Options& options, io::OutputFile& out,
          Progress& progress)
      : graph_(graph), references_(references), options_(options), progress_(progress), writer_(out, options.threads) {
    writer_.root.window_size = options.window_size.value_or(kFormat2Window);
    writer_.root.reference_samples = references.samples;
    writer_.root.tagged_samples = graph.reference_samples();
    if (options.selection.is_partial()) {
      writer_.root.coverage = options.selection.is_region() ? format2::Coverage::region : format2::Coverage::components;
    } else {
      writer_.paths.reserve(graph.paths().size());
      writer_.spans.reserve(graph.paths().size());
    }
  }

  Summary run() {
    const std::optional<format::GeneSet> genes = genes_of(graph_, references_, options_, progress_);
    // A SHA-256 cannot be shared out, so it runs beside all the rest.
    std::future<Digest> sha256 =
        std::async(options_.threads > 1 ? std::launch::async : std::launch::deferred, [&] { return graph_.sha256(); });
    partition_graph(graph_, references_, options_, progress_, [&](const Partition& partition) { add(partition); });

    progress_.phase("writer_finalization", 0, "");
    writer_.list_references();
    if (genes) writer_.root.sections = write_gene_sections(*genes, writer_);
    writer_.add_summaries(summary_tracks(writer_, facts_));
    const Summary input{.source_bytes = graph_.file_size(), .source_sha256 = sha256.get()};
    const format::Metadata metadata = metadata_of(options_, writer_.root.window_size, input, genes);
    writer_.add_section(format::kMetadataType, format::encode_metadata(metadata), format::Codec::zstd3);
    Summary summary = writer_.finish();
    summary.splits = splits_;
    summary.source_bytes = input.source_bytes;
    summary.source_sha256 = input.source_sha256;
    return summary;
  }

 private:
  void add(const Partition& partition) {
    if (const u64 tiles = partition.first_tile + partition.tile_count(); tiles > options_.max_tiles.value_or(tiles)) {
      fail(ErrorKind::limit, "the archive needs more tiles than --max-chunks allows; format 2 keeps whole components");
    }
    writer_.paths.resize(partition.first_path + partition.paths.size());
    writer_.spans.resize(writer_.paths.size());
    const auto maker = tile_maker(graph_, partition, options_, progress_);
    maker->follow_paths([&](size_t index, const format2::SpanJoiner& route) {
      add_path(partition.paths[index], partition.first_path + index, route);
    });

    using Finished = std::pair<format2::StoredTile, TileFacts>;
    io::pipeline(
        partition.tile_count(), options_.threads, kTilesQueuedForAThread * options_.threads,
        [&](size_t number, unsigned worker) {
          const MadeTile made = maker->make(static_cast<u32>(number), worker);
          Finished finished{format2::encode_tile(made.graph.frame, made.pieces), made.graph.facts};
          finished.second.paths = distinct_paths(made.pieces, finished.first.ref);
          return finished;
        },
        [&](size_t number, const Finished& finished) {
          const auto& [stored, facts] = finished;
          writer_.add_tile(stored.bytes, stored.ref, partition.tiles[number].hanging);
          writer_.root.node_count += facts.nodes;
          writer_.root.base_count += facts.bases;
          facts_.push_back(facts);
          progress_.advance(facts.nodes);
        });
    splits_ += partition.splits;
    if (partition.tiles.empty()) return;
    u32 lowest = UINT32_MAX;
    u32 highest = 0;
    for (u32 tile = 0; tile < partition.tile_count(); ++tile) {
      lowest = std::min(lowest, partition.nodes_of(tile).front());
      highest = std::max(highest, partition.nodes_of(tile).back());
    }
    if (partition.first_tile == 0) writer_.root.first_node = partition.homes.range().first + lowest;
    writer_.root.end_node = partition.homes.range().first + highest + 1;
  }

  void add_path(PathId source_id, size_t id, const format2::SpanJoiner& route) {
    PathInfo& path = writer_.paths[id] = graph_.paths()[source_id];
    path.length = route.length();
    const bool chosen = std::ranges::binary_search(references_.all, source_id);
    if (chosen && !path.is_generic()) path.sense = PathSense::reference;
    const bool exact = path.sense != PathSense::haplotype;
    writer_.spans[id] = format2::pack_spans(route.spans(), exact ? format2::kExactGrain : format2::kCoarseGrain);
  }

  const source::Source& graph_;
  const References& references_;
  const Options& options_;
  Progress& progress_;
  Format2Writer writer_;
  std::vector<TileFacts> facts_;
  u64 splits_ = 0;
};

}  // namespace

Summary encode_format2(const source::Source& graph, const References& references, const Options& options,
                       io::OutputFile& out, Progress& progress) {
  return Encoder(graph, references, options, out, progress).run();
}

}  // namespace pngr::encoder
