// The program's commands. Each has one file, NAME_command.cpp, one line here and one line in commands.cpp.
#pragma once
#include "cli/command.h"

namespace pngr::cli {

// The whole tree.
[[nodiscard]] Command program();

void add_encode(Command& pngr);
void add_query(Command& pngr);
void add_view(Command& pngr);
void add_inspect(Command& pngr);
void add_validate(Command& pngr);
void add_verify(Command& pngr);
void add_search(Command& pngr);
void add_paths(Command& pngr);
void add_summary(Command& pngr);
void add_export(Command& pngr);
void add_merge(Command& pngr);
void add_check_host(Command& pngr);
void add_source_cache(Command& pngr);
void add_fixtures(Command& pngr);
void add_generate(Command& pngr);

}  // namespace pngr::cli
