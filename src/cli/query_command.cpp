#include "api/run_query.h"
#include "cli/archive_options.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/figure_options.h"
#include "cli/messages.h"
#include "cli/query_lists.h"
#include "io/text_output.h"
#include "scene/figure.h"

namespace pngr::cli {
namespace {

using output::Format;

struct Options {
  std::string archive;
  std::vector<std::string> regions;
  std::vector<io::Path> beds;
  std::vector<std::string> samples;
  std::optional<Format> format;
  output::QueryOptions query;
  FigureOptions figure;
  io::Path output;
  unsigned threads = 1;
  bool stats = false;
  bool trace = false;
  driver::OpenOptions open;
};

// Among several regions, one that no path covers is only reported.
std::vector<region::Region> find_regions(const Options& options, reader::Session& session) {
  region::Resolver resolver(session);
  std::vector<region::Region> regions = resolver.resolve_even_uncovered(options.regions);
  for (const io::Path& bed : options.beds) read_bed(bed, resolver, regions);
  if (regions.empty()) fail(ErrorKind::not_found, "{}: it has no intervals", options.beds.front().string());
  region::expect_any_covered(regions);
  return regions;
}

void query(const Options& options, scene::Options figure, reader::Store& store) {
  reader::Session session(store);
  output::QueryOptions query = options.query;
  query.format = options.format ? *options.format : api::format_of(options.output);
  std::vector<region::Region> regions = find_regions(options, session);
  query.samples = read_samples(options.samples, session);

  io::TextOutput output(options.output, options.threads);
  reader::Trace other_threads;
  const api::QuerySinks sinks{[&](std::string_view text) { output.write(text); }, print_message};
  if (query.format == Format::svg) {
    figure.passes = {query.context, query.samples};
    api::run_stream(scene::open_figure(session, std::move(regions), figure), sinks);
  } else {
    const output::QueryPlan plan(session, std::move(regions), std::move(query));
    api::run_query(session, plan, options.threads, sinks, other_threads);
  }
  output.finish();
  if (!options.stats && !options.trace) return;
  reader::Trace trace = session.trace();
  trace.append(other_threads);
  const auto detail = options.trace ? reader::TraceDetail::ranges : reader::TraceDetail::totals;
  print_to_stderr(reader::trace_json(trace, detail) + '\n');
}

void run(const Options& options) {
  if (options.regions.empty() && options.beds.empty()) {
    fail(ErrorKind::usage, "give a region, such as chr1:100,000-110,000, or --bed FILE");
  }
  io::refuse_overwriting(options.output, options.archive, "the archive");
  for (const io::Path& bed : options.beds) io::refuse_overwriting(options.output, bed, "the BED file");
  for (const std::string& list : options.samples) io::refuse_overwriting(options.output, list, "the list of samples");
  io::refuse_overwriting(options.output, options.figure.attributes, "the table of attributes");
  const scene::Options figure = options.figure.complete();
  const auto store = driver::open_archive(options.archive, options.open);
  store->naming_errors([&] { query(options, figure, *store); });
}

}  // namespace

void add_query(Command& pngr) {
  Command& command = pngr.command("query", "Write a region's haplotypes, graph, liftover or variants");
  command
      .details(
          "A region is NAME:START-END, a whole NAME, or a gene. NAME is sample#haplotype#contig, sample#contig, or a "
          "contig of the first reference. Coordinates are 0-based and half-open, as in BED.")
      .example("pngr query example.pngr chr1:100,000-110,000 -o region.fasta")
      .example("pngr query example.pngr --bed peaks.bed --to bed")
      .example("pngr query https://example.org/graph.pngr chr2 -o chr2.vcf.gz");
  auto& options = command.state<Options>();
  command.add("ARCHIVE", options.archive, "A path or a URL").required();
  command.add("REGION", options.regions, "Any number of regions");
  std::vector<std::pair<std::string, std::optional<Format>>> formats;
  formats.reserve(output::kFormatNames.size());
  for (const std::string_view name : output::kFormatNames) formats.emplace_back(name, output::format_named(name));
  command.choice("--to FORMAT", options.format, formats, "What to write; the default is the extension of -o, else gfa");
  add_output(command, options.output);
  command.add("--bed FILE", options.beds, "More regions, from a BED file; - is standard input");
  command.add("--samples NAMES", options.samples,
              "Only these samples or haplotypes: A,B#1, or a file with one on each line");
  command.add("--context BP", options.query.context, "Bases on each side of the region that haplotypes are found by");
  command.add("--collapse", options.query.collapse, "FASTA: one record for each distinct sequence, with its members");
  command.choice("--paths LINES", options.query.p_lines, {{"W", false}, {"P", true}},
                 "GFA: W lines, or P lines for odgi");
  command.add("--nodes", options.query.node_ids, "GFA: name segments by the archive's node ids, which are numbers");
  add_figure_options(command, options.figure);
  add_threads(command, options.threads);
  command.add("--stats", options.stats, "Print the requests, rounds and bytes on standard error, as JSON");
  command.add("--trace", options.trace, "The same, with each range that was read, in order");
  add_archive_options(command, options.open);
  command.run([&options] { run(options); });
}

}  // namespace pngr::cli
