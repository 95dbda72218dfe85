// The server behind `pngr view`. It listens on loopback only, and has nothing to give but the app and one archive.
#pragma once
#include <functional>

#include "io/file.h"
#include "reader/store.h"

namespace pngr::cli {

// The archive's address below the server's root. It ends in the file's own name, which the page shows.
[[nodiscard]] std::string served_name(const reader::Store& archive);

// Serves the files that are in `app` now, and `archive` if it is not null, until the process ends.
// Port 0 takes a free one; `listening` is told which.
void serve_viewer(const io::Path& app, reader::Store* archive, u16 port, const std::function<void(u16)>& listening);

}  // namespace pngr::cli
