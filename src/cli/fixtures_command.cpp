#include "base/fail.h"
#include "check/conformance.h"
#include "cli/commands.h"
#include "cli/messages.h"
#include "io/text_output.h"

namespace pngr::cli {
namespace {

struct Options {
  io::Path folder;
  io::OutputOptions output;
};

void run(const Options& options) {
  std::error_code error;
  std::filesystem::create_directories(options.folder, error);
  if (error) fail(ErrorKind::io, "{}: cannot create the folder: {}", options.folder.string(), error.message());
  const std::vector<check::ConformanceFile> files = check::conformance_files();
  // All names are tried first, so that a refusal changes nothing.
  for (const check::ConformanceFile& file : files)
    const io::OutputFile trial(options.folder / file.name, options.output);
  for (const check::ConformanceFile& file : files) {
    io::OutputFile out(options.folder / file.name, options.output);
    out.append(file.bytes);
    out.commit();
  }
  io::write_text({}, text("{}: {} archives and manifest.json\n", printable(options.folder.string()), files.size() - 1));
}

}  // namespace

void add_fixtures(Command& pngr) {
  Command& command = pngr.command("fixtures", "Conformance files for other readers of format 1")
                         .example("pngr fixtures export conformance")
                         .command("export", "Write small archives to accept and to reject, and manifest.json");
  command.example("pngr fixtures export conformance");
  auto& options = command.state<Options>();
  command.add("DIR", options.folder, "The folder to write to; it is created if need be").required();
  command.add("--force", options.output.replace, "Replace files of the same names");
  command.run([&options] { run(options); });
}

}  // namespace pngr::cli
