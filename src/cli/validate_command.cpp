#include "base/json_writer.h"
#include "check/validate.h"
#include "cli/archive_options.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/messages.h"
#include "io/text_output.h"

namespace pngr::cli {
namespace {

struct Options {
  std::string archive;
  check::ValidateOptions validate;
  ProgressOptions progress;
  driver::OpenOptions open;
};

void run(const Options& options) {
  const auto store = driver::open_archive(options.archive, options.open);
  const double started = store->now_ms();
  ProgressDisplay progress(options.progress);
  const check::Validation found = check::validate(*store, options.validate, progress);
  progress.finish();
  for (const std::string& damage : found.damage) print_message(text("{}: {}", store->name(), damage));
  if (const size_t count = found.damage.size(); count != 0) {
    corrupt("{}: the archive is damaged in {} place{}; fetch or encode it again", store->name(), count,
            count == 1 ? "" : "s");
  }
  io::write_text({}, json_object(JsonWriter::Layout::indented, [&](JsonWriter& json) {
                   json.field("schema_version", 5).field("archive_version", found.format);
                   json.field("archive_path", store->name()).field("archive_bytes", store->origin().size);
                   json.field("validation_mode", options.validate.full ? "full" : "standard");
                   for (const auto& [name, count] : found.counts) json.field(name, count);
                   json.field("requested_workers", options.validate.threads);
                   json.field("max_queued_bytes", options.validate.max_queued_bytes);
                   json.field("validation_wall_ms", store->now_ms() - started);
                 }));
}

}  // namespace

void add_validate(Command& pngr) {
  Command& command = pngr.command("validate", "Check an archive on its own");
  command.details("Prints JSON if the archive is sound. Otherwise it lists every damaged part, and the status is 1.")
      .example("pngr validate example.pngr --mode full");
  auto& options = command.state<Options>();
  command.add("ARCHIVE", options.archive, "A path or a URL").required();
  command.choice("--mode MODE", options.validate.full, {{"standard", false}, {"full", true}},
                 "Check structure, checksums and decoding, or also follow every walk");
  add_threads(command, options.validate.threads);
  command.add("--max-queued-bytes N", options.validate.max_queued_bytes, "Memory for tiles that are being checked")
      .range(1);
  command.add("--scratch-dir DIR", options.validate.scratch_dir, "Put the scratch files of format 2's full mode here");
  add_progress(command, options.progress);
  add_archive_options(command, options.open);
  command.run([&options] { run(options); });
}

}  // namespace pngr::cli
