// The text of --help, and the pieces of it that the man page shares.
#pragma once
#include "cli/command.h"

namespace pngr::cli {

// `title` is the command's whole name: "pngr source-cache build".
[[nodiscard]] std::string help_text(const Command& command, const std::string& title);

[[nodiscard]] std::string usage_line(const Command& command, const std::string& title);
[[nodiscard]] std::string label(const Argument& argument);                      // "-o, --output FILE"
[[nodiscard]] std::string description(const Argument& argument);                // with its choices and default
[[nodiscard]] std::string alternatives(const std::vector<std::string>& names);  // "a, b or c"

}  // namespace pngr::cli
