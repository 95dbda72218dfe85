// The options of every command that reads an archive.
#pragma once
#include "cli/command.h"
#include "driver/open.h"

namespace pngr::cli {

// --header, --timeout, --retries, --connections and --ca-file.
void add_http_options(Command& command, driver::HttpOptions& options);
// Those, --coalescing-gap and the reader's limits. Give the result to driver::open_archive.
void add_archive_options(Command& command, driver::OpenOptions& options);

}  // namespace pngr::cli
