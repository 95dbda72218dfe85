// Options that several commands share.
#pragma once
#include "cli/command.h"
#include "cli/progress_display.h"
#include "io/file.h"

namespace pngr::cli {

// --threads, which is also spelled --workers. Sets `threads` to its default, the cores that the process may use.
void add_threads(Command& command, unsigned& threads);
// --progress and --progress-interval-seconds. Make a ProgressDisplay from them.
void add_progress(Command& command, ProgressOptions& options);
// -o and --output. Give the path to io::TextOutput, after io::refuse_overwriting for each input.
void add_output(Command& command, io::Path& output);

}  // namespace pngr::cli
