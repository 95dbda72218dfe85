// Turns a command line into a call of one command.
#pragma once
#include "cli/command.h"

namespace pngr::cli {

// Assigns the arguments and runs the chosen command, or prints help or the version. Bad usage is a `usage` error.
void parse_and_run(const Command& program, std::vector<std::string> words);

}  // namespace pngr::cli
