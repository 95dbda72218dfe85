#include "cli/archive_options.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/messages.h"
#include "io/text_output.h"
#include "output/names.h"
#include "reader/archive_format.h"
#include "reader/summaries.h"
#include "region/resolve.h"

namespace pngr::cli {
namespace {

struct Options {
  std::string archive;
  std::string region;
  u64 bins = 512;
  io::Path output;
  driver::OpenOptions open;
};

std::string table(reader::Store& store, const Options& options) {
  reader::Session session(store);
  const region::Region region = region::Resolver(session).resolve(options.region);
  if (const std::string note = region.gap_note(); !note.empty()) print_message(note);
  std::string out = "#name\tstart\tend\tlevel";
  for (const std::string_view counter : reader::kCounterNames.at(reader::archive_format(session) - 1)) {
    out += text("\t{}", counter);
  }
  out += '\n';
  const std::string name = output::first_cell(region.name());
  for (const reader::SummaryBin& bin : reader::Summaries(session).bins(region.fragments, region.bases, options.bins)) {
    out += text("{}\t{}\t{}\t{}", name, bin.whole.start, bin.whole.end, bin.level);
    for (const u64 counter : bin.counters) out += text("\t{}", counter);
    out += '\n';
  }
  return out;
}

void run(const Options& options) {
  io::refuse_overwriting(options.output, options.archive, "the archive");
  const auto store = driver::open_archive(options.archive, options.open);
  io::write_text(options.output, store->naming_errors([&] { return table(*store, options); }));
}

}  // namespace

void add_summary(Command& pngr) {
  Command& command = pngr.command("summary", "Print counters along a reference, without reading its tiles");
  command
      .details("Prints a row for each bin that overlaps the region. A row's bounds and counters are the whole bin's.")
      .example("pngr summary example.pngr chr1 --bins 20");
  auto& options = command.state<Options>();
  command.add("ARCHIVE", options.archive, "A path or a URL").required();
  command.add("REGION", options.region, "NAME:START-END, a whole reference, or a gene").required();
  command.add("--bins,--max-bins N", options.bins, "Use the finest scale that gives at most so many bins").range(1);
  add_output(command, options.output);
  add_archive_options(command, options.open);
  command.run([&options] { run(options); });
}

}  // namespace pngr::cli
