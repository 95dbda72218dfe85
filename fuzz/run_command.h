// Runs one of the program's commands. Building the table of all commands and parsing a command line would take longer
// than most runs of a fuzz target.
#pragma once
#include <string>
#include <vector>

namespace pngr::fuzz {

using Words = std::vector<std::string>;

// `words` are the command, and then its positional arguments and long options. After "--", all are positional.
// A word that the command does not take is a `std::logic_error`, so a target cannot pass by doing nothing.
void run_command(const Words& words);

}  // namespace pngr::fuzz
