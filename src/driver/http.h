// The transport for archives on a web host.
#pragma once
#include <memory>

#include "driver/http_options.h"

namespace pngr::driver {

// Connects at the first read. A query's `poll` is called on the query's own thread, also while it waits.
[[nodiscard]] std::unique_ptr<reader::Transport> http_transport(std::string_view url, const HttpOptions& options);

}  // namespace pngr::driver
