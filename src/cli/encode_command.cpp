#include <sys/resource.h>

#include "base/fail.h"
#include "base/json_writer.h"
#include "base/version.h"
#include "cli/annotation_options.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/messages.h"
#include "encoder/encode.h"
#include "io/sha256.h"
#include "io/text_output.h"

namespace pngr::cli {
namespace {

struct EncodeArguments {
  encoder::Options options;
  std::optional<u64> min_window_size;
  ProgressOptions progress;
  io::Path report;
  // pangenome-range's scripts pass these two, which change nothing here.
  bool haplotypes = true;
  u64 locate_steps = 0;
};

void add_selection(Command& command, encoder::Selection& selection) {
  command.add("--sample NAME", selection.sample, "Use this sample as the reference, tagged or not");
  command.add("--reference-haplotype N", selection.haplotype, "Use only this haplotype of --sample");
  command.add("--contig NAME", selection.contig, "Encode only this contig of the reference");
  command.add("--start BP", selection.start, "Encode from this base of --contig, counting from 0");
  command.add("--end BP", selection.end, "Encode up to, and not including, this base of --contig");
  command.add("--without ARCHIVE", selection.without,
              "Encode only the components that no such archive holds; may repeat");
}

void add_tiling(Command& command, EncodeArguments& arguments) {
  using format::Codec;
  encoder::Options& options = arguments.options;
  command.add("--window-size BP", options.window_size, "Reference bases in a tile; the default suits the format")
      .range(1);
  command.add("--min-window-size BP", arguments.min_window_size, "Format 1 splits no tile below this span")
      .range(1)
      .default_text = std::to_string(options.min_window_size);
  command.add("--max-uncompressed-chunk-bytes N", options.max_tile_bytes, "Split a tile that decodes to more bytes")
      .range(1);
  command.add("--max-chunks N", options.max_tiles, "Encode only the first N windows of one reference").range(1);
  command.choice("--codec NAME", options.codec,
                 {{"none", Codec::none}, {"zstd-1", Codec::zstd1}, {"zstd-3", Codec::zstd3}, {"zstd-6", Codec::zstd6}},
                 "Compression of tiles; by default zstd-1, or in format 1 zstd-3");
  command.add("--path-membership", options.path_membership, "Name the paths in format 1; format 2 always does");
}

void add_texts(Command& command, encoder::DatasetTexts& texts) {
  command.add("--dataset-title TEXT", texts.title, "A title to store in the archive");
  command.add("--dataset-description TEXT", texts.description, "A description to store");
  command.add("--reference-assembly ID", texts.reference_assembly, "The reference's assembly, to store");
  command.add("--source-uri URI", texts.source_uri, "Where the graph is published, to store");
}

void add_resources(Command& command, encoder::Options& options) {
  add_threads(command, options.threads);
  command.add("--max-queued-bytes N", options.max_queued_bytes, "Memory for tiles that wait to be written").range(1);
  command.add("--scratch-dir DIR", options.scratch_dir, "Put scratch files here, not beside the archive");
  command.choice("--source-access MODE", options.load_source, {{"disk", false}, {"loaded", true}},
                 "Unpack a GBZ of version 2 or 3 to scratch files or into memory");
  command.add("--source-cache DIR", options.source_cache, "Use a cache made by `pngr source-cache build`");
  command.add("--trust-source-cache", options.trust_source_cache,
              "Know the GBZ by its size and time, and read only what is needed of it and of the cache");
}

void check(const EncodeArguments& arguments) {
  check_annotations(arguments.options.annotations);
  encoder::check_options(arguments.options);
  encoder::refuse_overwriting_inputs(arguments.report, arguments.options);
  io::refuse_overwriting(arguments.report, arguments.options.output, "the archive");
}

void report_options(JsonWriter& json, const encoder::Options& options) {
  const auto given = [](const std::string& value) { return value.empty() ? std::nullopt : std::optional(value); };
  const encoder::Selection& selection = options.selection;
  const encoder::AnnotationOptions& genes = options.annotations;
  json.field("sample", selection.sample).field("reference_haplotype", selection.haplotype);
  json.field("contig", selection.contig).field("start", selection.start).field("end", selection.end);
  json.field("window_size", options.window_size).field("min_window_size", options.min_window_size);
  json.field("max_uncompressed_chunk_bytes", options.max_tile_bytes).field("max_chunks", options.max_tiles);
  json.field("codec", format::codec_name(options.tile_codec())).field("path_membership", options.path_membership);
  json.field("annotations", given(genes.file)).field("annotation_sample", genes.sample);
  json.field("annotation_feature_types", genes.feature_types).field("annotation_aliases", given(genes.aliases));
  json.field("annotation_release", given(genes.release)).field("annotation_assembly", given(genes.assembly));
  json.field("dataset_title", given(options.texts.title));
  json.field("dataset_description", given(options.texts.description));
  json.field("reference_assembly", given(options.texts.reference_assembly));
  json.field("source_uri", given(options.texts.source_uri));
  json.field("threads", options.threads).field("max_queued_bytes", options.max_queued_bytes);
  json.field("source_mode", options.load_source ? "loaded" : "disk");
  json.field("persistent_source_cache_path", given(options.source_cache));
}

std::string report_of(const encoder::Options& options, const encoder::Summary& summary, const Digest& output_sha256,
                      const ProgressDisplay& progress, double seconds) {
  const auto milliseconds = [](double time) { return static_cast<double>(static_cast<u64>(time * 1e6)) / 1e3; };
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  return json_object(JsonWriter::Layout::indented, [&](JsonWriter& json) {
    json.field("schema_version", 1)
        .field("encoder", text("pngr {}", kVersion))
        .field("archive_version", options.format);
    json.field("source_path", options.input.string()).field("source_gbz_bytes", summary.source_bytes);
    json.field("source_sha256", hex(summary.source_sha256));
    json.field("output_path", options.output.string()).field("output_sha256", hex(output_sha256));
    report_options(json, options);
    json.key("build").object([&] {
      json.field("archive_bytes", summary.archive_bytes).field("index_bytes", summary.index_bytes);
      json.field("directory_pages", summary.directory_pages).field("physical_chunks", summary.tiles);
      json.field("adaptive_splits", summary.splits);
    });
    for (const PhaseTime& time : progress.times()) json.field(time.name + "_wall_ms", milliseconds(time.seconds));
    json.field("total_wall_ms", milliseconds(seconds)).field("process_peak_rss_kib", usage.ru_maxrss);
    json.field("notes", progress.notes());
  });
}

void encode(EncodeArguments& arguments) {
  encoder::Options& options = arguments.options;
  options.min_window_size =
      arguments.min_window_size.value_or(std::min(options.min_window_size, options.window_size.value_or(UINT64_MAX)));
  check(arguments);
  // Opened first, so that a report that cannot be written is known before hours of work.
  std::optional<io::TextOutput> report;
  if (!arguments.report.empty()) report.emplace(arguments.report);

  const auto started = std::chrono::steady_clock::now();
  ProgressDisplay progress(arguments.progress);
  const encoder::Summary summary = encoder::encode(options, progress);
  Digest output_sha256{};
  if (report) {
    progress.phase("output_checksum", summary.archive_bytes, "bytes");
    output_sha256 = io::sha256_of(io::File::open(options.output), progress);
  }
  progress.finish();
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  if (report) {
    report->write(report_of(options, summary, output_sha256, progress, seconds));
    report->finish();
  }
  if (arguments.report == "-" || arguments.report == "/dev/stdout") return;
  io::write_text({}, text("{}: format {}, {} tile{}, {}, {:.2f} s\n", printable(options.output.string()),
                          options.format, with_commas(summary.tiles), summary.tiles == 1 ? "" : "s",
                          amount(static_cast<double>(summary.archive_bytes), "bytes"), seconds));
}

}  // namespace

void add_encode(Command& pngr) {
  Command& command = pngr.command("encode", "Pack a GBZ or GFA graph into an archive");
  command
      .details(
          "The archive appears under its name only once it is whole and has been validated. Format 2 holds the whole "
          "graph, with names and coordinates. Format 1, which pangenome-range reads, holds what lies within 100 bases "
          "of a reference.")
      .example("pngr encode graph.gbz graph.pngr")
      .example("pngr encode graph.gfa.gz graph.pngr --sample GRCh38 --annotations genes.gff3.gz")
      .example("pngr encode graph.gbz chr6.pngr --format 1 --path-membership --contig chr6");
  auto& arguments = command.state<EncodeArguments>();
  encoder::Options& options = arguments.options;
  command.add("IN", options.input, "A GBZ, or a GFA, plain or gzipped; - reads a GFA from standard input").required();
  command.add("OUT", options.output, "The archive to write, usually NAME.pngr").required();
  command.choice("--format N", options.format, {{"1", 1}, {"2", 2}}, "The archive's format");
  command.add("--force", options.output_options.replace, "Replace OUT if it exists");
  add_selection(command, options.selection);
  add_annotations(command, options.annotations);
  add_texts(command, options.texts);
  add_tiling(command, arguments);
  add_resources(command, options);
  add_progress(command, arguments.progress);
  command.add("--report FILE", arguments.report, "Write options, sizes, checksums and times as JSON");
  command.add("--keep-partial", options.output_options.keep_partial, "After a failure, keep .OUT.partial");
  command.choice("--haplotypes MODE", arguments.haplotypes,
                 {{"distinct", true}, {"anonymous-distinct-weighted-tile-paths", true}},
                 "Accepted for pangenome-range's sake; there is one mode");
  command.add("--path-locate-max-lf-steps N", arguments.locate_steps, "Accepted likewise; pngr needs no such limit");
  command.run([&arguments] { encode(arguments); });
}

}  // namespace pngr::cli
