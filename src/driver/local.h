// Transports for archives on this machine.
#pragma once
#include <memory>

#include "io/file.h"
#include "reader/transport.h"

namespace pngr::driver {

// Reads through its own descriptor, so `file` may be closed afterwards.
[[nodiscard]] std::unique_ptr<reader::Transport> file_transport(const io::File& file);
[[nodiscard]] std::unique_ptr<reader::Transport> memory_transport(Buffer bytes, std::string name);

}  // namespace pngr::driver
