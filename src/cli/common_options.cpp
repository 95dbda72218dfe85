#include "cli/common_options.h"

#include "io/parallel.h"

namespace pngr::cli {

void add_threads(Command& command, unsigned& threads) {
  constexpr unsigned kMostThreads = 1024;
  threads = std::min(io::available_threads(), kMostThreads);
  command.add("--workers,--threads N", threads, "Threads to use").range(1, kMostThreads).default_text = "all cores";
}

void add_progress(Command& command, ProgressOptions& options) {
  command.choice("--progress MODE", options.mode,
                 {{"auto", ProgressMode::automatic},
                  {"plain", ProgressMode::plain},
                  {"json", ProgressMode::json},
                  {"off", ProgressMode::off}},
                 "Progress on standard error, by default a bar on a terminal");
  command.add("--progress-interval-seconds N", options.interval_seconds, "Time between plain or JSON progress lines")
      .range(0, 86400);
}

void add_output(Command& command, io::Path& output) {
  command.add("-o,--output FILE", output, "Write to this file, not to standard output; a .gz name is compressed");
}

}  // namespace pngr::cli
