#include "cli/annotation_options.h"
#include "cli/archive_options.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/messages.h"
#include "encoder/merge.h"
#include "io/text_output.h"

namespace pngr::cli {
namespace {

struct Options {
  encoder::MergeOptions merge;
  ProgressOptions progress;
};

void run(const Options& options) {
  if (options.merge.output == "-") fail(ErrorKind::usage, "an archive cannot go to standard output; name a file");
  check_annotations(options.merge.annotations);
  ProgressDisplay progress(options.progress);
  const encoder::MergeSummary summary = encoder::merge(options.merge, progress);
  progress.finish();
  io::write_text({}, printable(text("{}: format {}, {}, {}\n", options.merge.output.string(), summary.format,
                                    amount(static_cast<double>(summary.tiles), "tiles"),
                                    amount(static_cast<double>(summary.archive_bytes), "bytes"))));
}

}  // namespace

void add_merge(Command& pngr) {
  Command& command = pngr.command("merge", "Join archives of different contigs into one");
  command
      .details(
          "Copies the tiles as they are, and writes the catalog, genes and summaries anew. Parts must not overlap.")
      .example("pngr merge graph.pngr chr1.pngr chr2.pngr --annotations genes.gff3.gz");
  auto& options = command.state<Options>();
  command.add("OUT", options.merge.output, "The archive to write").required();
  command.add("PART", options.merge.parts, "Paths or URLs of archives, all of one format").required();
  command.add("--force", options.merge.output_options.replace, "Replace OUT if it exists");
  add_annotations(command, options.merge.annotations);
  add_threads(command, options.merge.threads);
  add_progress(command, options.progress);
  add_archive_options(command, options.merge.open);
  command.run([&options] { run(options); });
}

}  // namespace pngr::cli
