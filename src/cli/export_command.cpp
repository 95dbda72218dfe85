#include "cli/archive_options.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "io/text_output.h"
#include "unpack/gfa_export.h"

namespace pngr::cli {
namespace {

struct Options {
  std::string archive;
  io::Path output;
  unpack::ExportOptions graph;
  ProgressOptions progress;
  driver::OpenOptions open;
};

void run(const Options& options) {
  io::refuse_overwriting(options.output, options.archive, "the archive");
  const auto store = driver::open_archive(options.archive, options.open);
  io::TextOutput out(options.output, options.graph.resources.threads);
  ProgressDisplay progress(options.progress);
  unpack::export_gfa(*store, options.graph, [&](std::string_view part) { out.write(part); }, progress);
  out.finish();
  progress.finish();
}

}  // namespace

void add_export(Command& pngr) {
  using unpack::PathLines;
  Command& command = pngr.command("export", "Write the whole graph of a format 2 archive as GFA");
  command.details("Segments, links, paths, names and coordinates come back as they went in.")
      .example("pngr export example.pngr -o example.gfa.gz")
      .example("pngr export example.pngr --paths P -o for-odgi.gfa");
  auto& options = command.state<Options>();
  command.add("ARCHIVE", options.archive, "A path or a URL").required();
  command.choice("--paths LINES", options.graph.path_lines,
                 {{"as-given", PathLines::as_given}, {"W", PathLines::walks}, {"P", PathLines::paths}},
                 "Write paths as they came, or all as W lines (GFA 1.1) or P lines (GFA 1.0)");
  command.add("--nodes", options.graph.nodes, "Write the archive's nodes under their ids, not the input's segments");
  add_output(command, options.output);
  command.add("--scratch-dir DIR", options.graph.resources.scratch_dir, "For working files; the default is $TMPDIR");
  add_threads(command, options.graph.resources.threads);
  add_progress(command, options.progress);
  add_archive_options(command, options.open);
  command.run([&options] { run(options); });
}

}  // namespace pngr::cli
