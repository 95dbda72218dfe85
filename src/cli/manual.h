// The man page and the shell completions, made from the tree of commands.
#pragma once
#include "cli/command.h"

namespace pngr::cli {

[[nodiscard]] std::string man_page(const Command& program);
[[nodiscard]] std::string bash_completion(const Command& program);
[[nodiscard]] std::string zsh_completion(const Command& program);
[[nodiscard]] std::string fish_completion(const Command& program);

}  // namespace pngr::cli
