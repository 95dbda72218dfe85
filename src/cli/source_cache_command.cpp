#include "base/text.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/messages.h"
#include "encoder/source_cache.h"
#include "io/text_output.h"

namespace pngr::cli {
namespace {

struct Options {
  io::Path input;
  io::Path folder;
  bool rebuild = false;
  unsigned threads = 1;
  ProgressOptions progress;
};

void build(const Options& options) {
  ProgressDisplay progress(options.progress);
  const source::CacheManifest manifest =
      encoder::build_source_cache(options.input, options.folder, options.rebuild, options.threads, progress);
  progress.finish();
  io::write_text({}, manifest.to_json(false));
}

void inspect(const Options& options) {
  ProgressDisplay progress(options.progress);
  const source::SourceCache cache(options.folder, options.threads, progress);
  progress.finish();
  io::write_text({}, cache.manifest().to_json(false));
}

void prune(const Options& options) {
  const auto freed = static_cast<double>(source::prune_source_cache(options.folder));
  io::write_text(
      {}, text("{}: removed the source cache, {}\n", printable(options.folder.string()), amount(freed, "bytes")));
}

}  // namespace

void add_source_cache(Command& pngr) {
  Command& group = pngr.command("source-cache", "Keep what repeated encodes of one GBZ would each work out");
  group
      .details(
          "A cache holds the GBZ's checksum, the positions along its reference paths, and the unpacked sections of "
          "GBZ 2 and 3. Many encodes may share it at once.")
      .example("pngr source-cache build graph.gbz graph.cache")
      .example("pngr encode graph.gbz chr6.pngr --contig chr6 --source-cache graph.cache");
  auto& options = group.state<Options>();

  Command& builder = group.command("build", "Make a cache, and describe it as JSON");
  builder.example("pngr source-cache build graph.gbz graph.cache");
  builder.add("IN", options.input, "A GBZ").required();
  builder.add("DIR", options.folder, "A new or empty folder").required();
  builder.add("--rebuild", options.rebuild, "Replace the cache that is there");
  builder.run([&options] { build(options); });

  Command& inspector = group.command("inspect", "Check every block of a cache, and describe it as JSON");
  inspector.example("pngr source-cache inspect graph.cache");
  inspector.add("DIR", options.folder, "The cache").required();
  inspector.run([&options] { inspect(options); });

  for (Command* command : {&builder, &inspector}) {
    add_threads(*command, options.threads);
    add_progress(*command, options.progress);
  }

  Command& pruner = group.command("prune", "Remove a cache, and no other file");
  pruner.example("pngr source-cache prune graph.cache");
  pruner.add("DIR", options.folder, "The cache").required();
  pruner.run([&options] { prune(options); });
}

}  // namespace pngr::cli
