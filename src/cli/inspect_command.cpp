#include <set>

#include "cli/archive_options.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/fact_sheet.h"
#include "encoder/references.h"
#include "io/text_output.h"
#include "reader/archive_format.h"
#include "reader/archive_info.h"
#include "source/gbz.h"
#include "source/gfa.h"
#include "source/open.h"
#include "unpack/tile_sweep.h"

namespace pngr::cli {
namespace {

struct Options {
  std::string file;
  bool json = false;
  io::Path output;
  driver::OpenOptions archive;
  source::OpenOptions graph;
  ProgressOptions progress;
};

bool is_archive(const std::string& location) {
  // Whatever is named as an archive gets the reader's account of why it is none.
  if (driver::is_url(location) || location.ends_with(".pngr")) return true;
  std::error_code error;
  if (!std::filesystem::is_regular_file(location, error)) return false;  // a pipe can be opened only once
  const io::File file = io::File::open(location);
  Buffer head(std::min<u64>(file.size(), reader::kMagicStem.size()));
  file.read_at(0, head);
  return as_text(head) == reader::kMagicStem;
}

void describe_provenance(const format::Metadata& metadata, FactSheet& sheet) {
  sheet.word("title", metadata.title).word("description", metadata.description);
  sheet.word("reference_assembly", metadata.reference_assembly).word("source_uri", metadata.source_uri);
  sheet.count("source_bytes", metadata.source_bytes).word("source_sha256", hex(metadata.source_sha256));
  sheet.word("annotation_file", metadata.annotation_file);
  sheet.word("annotation_sha256", metadata.annotation_file.empty() ? "" : hex(metadata.annotation_sha256));
  sheet.word("annotation_release", metadata.annotation_release);
  sheet.word("annotation_assembly", metadata.annotation_assembly);
  sheet.word("encoder", text("{} {}", metadata.implementation, metadata.encoder_version));
  sheet.count("window_size", metadata.window_size).word("codec", format::codec_name(metadata.codec));
}

void describe_archive(const Options& options, FactSheet& sheet) {
  const auto store = driver::open_archive(options.file, options.archive);
  reader::Session session(*store);
  const reader::ArchiveInfo info = reader::archive_info(session);
  sheet.word("file", store->name()).word("kind", "archive").count("format", info.format).count("bytes", info.bytes);
  sheet.count("tiles", info.tiles).count("nodes", info.nodes).count("bases", info.bases).count("paths", info.paths);
  sheet.flag("path_names", info.paths.has_value()).flag("summaries", info.has_summaries);
  sheet.flag("genes", info.gene_names.value_or(0) > 0).count("gene_names", info.gene_names);
  sheet.list("reference_samples", info.reference_samples).paths("references", info.references);
  if (info.metadata) describe_provenance(*info.metadata, sheet);
  sheet.list("sections", info.sections);
}

void describe_paths(const source::Source& graph, FactSheet& sheet) {
  std::set<std::pair<std::string_view, u32>> haplotypes;
  std::set<std::string_view> seen_samples;
  std::set<std::string_view> seen_contigs;
  std::vector<std::string> samples;
  std::vector<std::string> contigs;
  std::vector<PathInfo> references;
  for (const PathInfo& path : graph.paths()) {
    haplotypes.emplace(path.sample, path.haplotype);
    if (seen_samples.insert(path.sample).second) samples.push_back(path.sample);
    if (seen_contigs.insert(path.contig).second) contigs.push_back(path.contig);
    if (encoder::is_default_reference(path)) references.push_back(path);
  }
  sheet.count("paths", graph.paths().size()).count("haplotypes", haplotypes.size());
  sheet.count("samples", samples.size()).list("sample_names", samples);
  sheet.count("contigs", contigs.size()).list("contig_names", contigs);
  sheet.list("reference_samples", graph.reference_samples()).paths("references", references);
}

void describe_gbz(const source::Gbz& graph, FactSheet& sheet) {
  const source::GbzFacts& facts = graph.facts();
  sheet.word("kind", "GBZ").count("version", facts.version).count("bytes", graph.file_size());
  sheet.count("nodes", facts.node_count).count("first_node_id", graph.node_range().first);
  sheet.count("last_node_id", graph.node_range().end - 1).count("steps", facts.steps);
  describe_paths(graph, sheet);
  sheet.flag("path_names", facts.has_path_names).flag("segment_names", facts.has_translation);
  sheet.flag("locate_samples", !graph.locate_samples().empty());
  sheet.tags("tags", facts.container_tags).tags("gbwt_tags", facts.gbwt_tags);
}

void describe_gfa(const source::Gfa& graph, FactSheet& sheet) {
  const source::GfaFacts& facts = graph.facts();
  sheet.word("kind", "GFA").word("version", facts.version).count("bytes", graph.file_size());
  sheet.flag("gzipped", facts.gzipped).count("segments", facts.segments).count("bases", facts.bases);
  sheet.count("links", facts.link_lines).count("steps", facts.steps);
  describe_paths(graph, sheet);
  sheet.list("not_stored", facts.unstored);
}

void describe_graph(Options& options, FactSheet& sheet) {
  options.graph.scratch_dir = unpack::Resources{.scratch_dir = options.graph.scratch_dir}.scratch();
  ProgressDisplay progress(options.progress);
  const auto graph = source::open_source(options.file, options.graph, progress);
  progress.finish();
  sheet.word("file", graph->file_name());
  if (const auto* gbz = dynamic_cast<const source::Gbz*>(graph.get())) describe_gbz(*gbz, sheet);
  if (const auto* gfa = dynamic_cast<const source::Gfa*>(graph.get())) describe_gfa(*gfa, sheet);
}

void inspect(Options& options) {
  io::refuse_overwriting(options.output, options.file, "the input");
  FactSheet sheet(options.json);
  if (is_archive(options.file)) {
    describe_archive(options, sheet);
  } else {
    describe_graph(options, sheet);
  }
  io::write_text(options.output, sheet.finish());
}

}  // namespace

void add_inspect(Command& pngr) {
  Command& command = pngr.command("inspect", "Describe an archive, a GBZ or a GFA")
                         .example("pngr inspect graph.pngr")
                         .example("pngr inspect graph.gbz --json");
  auto& options = command.state<Options>();
  command.add("FILE", options.file, "A path, an archive's URL, or - for a GFA on standard input").required();
  command.add("--json", options.json, "Print JSON, with every list in full");
  add_output(command, options.output);
  command.add("--scratch-dir DIR", options.graph.scratch_dir, "Put a graph's scratch files here, not in $TMPDIR");
  add_threads(command, options.graph.threads);
  add_progress(command, options.progress);
  add_archive_options(command, options.archive);
  command.run([&options] { inspect(options); });
}

}  // namespace pngr::cli
