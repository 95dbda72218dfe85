#include "encoder/format1_encoder.h"

#include <tuple>

#include "base/fail.h"
#include "encoder/annotations.h"
#include "encoder/format1_members.h"
#include "encoder/format1_tiles.h"
#include "encoder/packed_source.h"
#include "encoder/provenance.h"
#include "encoder/source_cache.h"
#include "format/locator.h"
#include "io/parallel.h"

namespace pngr::encoder {
namespace {

using format1::Manifest;
using source::MeasuredPath;

constexpr u64 kDefaultWindow = 16384;
constexpr u64 kLargestWindow = u64{1} << 40;
constexpr u64 kWindowsInABucket = 32;
constexpr u64 kWindowsInABin = 64;

// A query could not tell such fragments apart, since a manifest has nothing but a name and an interval.
void expect_no_overlap(const source::Source& graph, std::span<const Manifest> manifests) {
  std::vector<std::tuple<std::string_view, std::string_view, Interval>> sorted;
  for (const Manifest& manifest : manifests) sorted.emplace_back(manifest.sample, manifest.contig, manifest.bases);
  std::ranges::sort(sorted);
  for (size_t next = 1; next < sorted.size(); ++next) {
    const auto& [sample, contig, bases] = sorted[next];
    const auto& [last_sample, last_contig, last_bases] = sorted[next - 1];
    if (sample != last_sample || contig != last_contig || !bases.overlaps(last_bases)) continue;
    fail(ErrorKind::unsupported,
         "{}: two fragments of {}#{} overlap, at {}-{} and {}-{}, and format 1 cannot tell them apart. Use format 2.",
         graph.file_name(), sample, contig, last_bases.start, last_bases.end, bases.start, bases.end);
  }
}

class Encoder {
 public:
  Encoder(const source::Source& graph, const Options& options, Progress& progress)
      : graph_(graph), options_(options), progress_(progress), window_(options.window_size.value_or(kDefaultWindow)) {
    if (window_ > kLargestWindow) fail(ErrorKind::usage, "--window-size can be at most {}", kLargestWindow);
  }

  Summary run(const References& references, io::OutputFile& out) {
    packed_ = packed_source(graph_, options_, progress_);
    plan(references.selected);
    const std::optional<format::GeneSet> genes = read_genes();
    std::vector<format::SummaryTrack> tracks = empty_tracks();
    const size_t extensions = 1 + (genes ? 1 : 0) + (tracks.empty() ? 0 : 1) + (options_.path_membership ? 1 : 0);
    Format1Writer writer(out, manifests_, extensions);

    u64 bases = 0;
    for (const Manifest& manifest : manifests_) bases += manifest.bases.length();
    progress_.phase("archive_build", bases, "bases");
    const Format1Tiles tiles = write_tiles(graph_, *packed_, paths_, options_, writer, progress_);
    if (tiles.counts.size() > options_.max_tiles.value_or(UINT64_MAX)) {
      fail(ErrorKind::limit, "the windows had to be split into {} tiles, which is more than --max-chunks allows",
           tiles.counts.size());
    }

    progress_.phase("writer_finalization", 0, "");
    if (!options_.selection.contig) note_left_out(tiles.stored_nodes);
    if (genes) writer.add_extension(format::kGeneNamesType, format::write_gene_names(*genes, writer));
    add_summaries(tracks, tiles.counts, writer);
    const Summary source{.source_bytes = graph_.file_size(), .source_sha256 = source_sha256_};
    writer.add_extension(format::kMetadataType, encode_metadata(metadata_of(options_, window_, source, genes)));
    if (options_.path_membership)
      write_membership(graph_, *packed_, paths_, source_sha256_, options_, writer, progress_);

    Summary summary = writer.finish();
    summary.splits = tiles.splits;
    summary.source_bytes = source.source_bytes;
    summary.source_sha256 = source.source_sha256;
    return summary;
  }

 private:
  // The digest is one more task beside the walks, and the first, since on a large file it is the longest.
  std::vector<std::optional<MeasuredPath>> measure(std::span<const PathId> ids) {
    progress_.phase("path_index", 0, "bases");
    std::vector<std::optional<MeasuredPath>> measured(ids.size());
    const std::map<PathId, Bytes> cached = cached_positions(graph_);
    io::parallel_for(ids.size() + 1, options_.threads, [&](size_t task, unsigned) {
      if (task == 0) {
        source_sha256_ = graph_.sha256();
        return;
      }
      if (const auto saved = cached.find(ids[task - 1]); saved != cached.end()) {
        measured[task - 1].emplace(graph_, *packed_, saved->first, saved->second);
        return;
      }
      const u64 stop = options_.selection.end.value_or(UINT64_MAX);
      measured[task - 1].emplace(graph_, *packed_, ids[task - 1], window_, stop, progress_);
    });
    return measured;
  }

  void plan(std::span<const PathId> ids) {
    const Interval wanted{options_.selection.start.value_or(0), options_.selection.end.value_or(UINT64_MAX)};
    for (std::optional<MeasuredPath>& path : measure(ids)) {
      if (!path || path->bases().clipped(wanted).empty()) continue;
      const Interval bases = path->bases().clipped(wanted);
      if (!format::is_utf8(path->info().sample) || !format::is_utf8(path->info().contig)) {
        fail(ErrorKind::unsupported, "the name \"{}\" is not UTF-8; use format 2", path->info().name());
      }
      manifests_.push_back({.sample = path->info().sample,
                            .contig = path->info().contig,
                            .bases = bases,
                            .grid_start = bases.start / window_ * window_,
                            .window_size = window_,
                            .bucket_span = kWindowsInABucket * window_,
                            .codec = options_.tile_codec()});
      paths_.push_back(std::move(*path));
    }
    if (manifests_.empty()) {
      fail(ErrorKind::not_found, "{}: no reference path has a base{}", graph_.file_name(),
           options_.selection.contig ? " from --start to --end (0-based, half-open)" : "");
    }
    expect_no_overlap(graph_, manifests_);
    if (options_.max_tiles) keep_first_windows(*options_.max_tiles);
  }

  void keep_first_windows(u64 count) {
    if (manifests_.size() != 1) {
      fail(ErrorKind::usage, "--max-chunks needs one reference path, not {}; choose it with --sample and --contig",
           manifests_.size());
    }
    Manifest& manifest = manifests_.front();
    if (count < ceil_div(manifest.bases.end - manifest.grid_start, window_)) {
      manifest.bases.end = manifest.grid_start + (count * window_);
    }
  }

  std::optional<format::GeneSet> read_genes() {
    std::vector<PathInfo> stretches;
    for (size_t number = 0; number < paths_.size(); ++number) {
      PathInfo& stretch = stretches.emplace_back(paths_[number].info());
      stretch.start = manifests_[number].bases.start;
      stretch.length = manifests_[number].bases.length();
    }
    return read_annotations(options_, stretches, progress_);
  }

  std::vector<format::SummaryTrack> empty_tracks() {
    std::vector<format::SummaryTrack> tracks;
    tracks.reserve(manifests_.size());
    for (const Manifest& manifest : manifests_) tracks.emplace_back(manifest.bases, kWindowsInABin * window_);
    if (format::summaries_fit(tracks)) return tracks;
    progress_.note(
        text("format 1 cannot summarise {} reference paths, so the archive has no summaries", tracks.size()));
    return {};
  }

  static void add_summaries(std::span<format::SummaryTrack> tracks, std::span<const format1::TileCounts> counts,
                            Format1Writer& writer) {
    if (tracks.empty()) return;
    auto tile = counts.begin();
    for (size_t number = 0; number < tracks.size(); ++number) {
      for (const format1::Entry& entry : writer.entries(number)) {
        tracks[number].add(entry.core.start, summary_counters(entry, *tile++));
      }
    }
    writer.add_extension(format::kSummaryType, format::write_summaries(tracks, writer));
  }

  void note_left_out(const std::vector<bool>& stored_nodes) {
    const source::NodeRange range = graph_.node_range();
    u64 nodes = 0;
    u64 bases = 0;
    for (NodeId node = range.first; node < range.end; ++node) {
      if (stored_nodes[node - range.first] || !graph_.has_node(node)) continue;
      ++nodes;
      bases += graph_.length(node);
    }
    if (nodes == 0) return;
    progress_.note(
        text("format 1 leaves out {} bases in {} nodes that lie over {} bases from a reference; format 2 "
             "keeps the whole graph",
             bases, nodes, format1::kMaxContext));
  }

  const source::Source& graph_;
  const Options& options_;
  Progress& progress_;
  u64 window_;
  std::unique_ptr<source::PackedGraph> packed_;
  Digest source_sha256_{};
  std::vector<Manifest> manifests_;
  std::vector<MeasuredPath> paths_;  // for each manifest
};

}  // namespace

Summary encode_format1(const source::Source& graph, const References& references, const Options& options,
                       io::OutputFile& out, Progress& progress) {
  try {
    return Encoder(graph, options, progress).run(references, out);
  } catch (const Error& error) {
    const bool is_unsuitable = error.kind() == ErrorKind::limit || error.kind() == ErrorKind::unsupported;
    if (!is_unsuitable || std::string_view(error.what()).starts_with(graph.file_name())) throw;
    fail(error.kind(), "{}: {}", graph.file_name(), error.what());
  }
}

}  // namespace pngr::encoder
