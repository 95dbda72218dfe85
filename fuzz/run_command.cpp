#include "fuzz/run_command.h"

#include <map>
#include <stdexcept>

#include "cli/commands.h"

namespace pngr::fuzz {

void run_command(const Words& words) {
  static const std::map<std::string_view, void (*)(cli::Command&)> adders = {
      {"encode", cli::add_encode}, {"query", cli::add_query},       {"inspect", cli::add_inspect},
      {"verify", cli::add_verify}, {"validate", cli::add_validate}, {"search", cli::add_search},
      {"paths", cli::add_paths},   {"summary", cli::add_summary},   {"export", cli::add_export}};
  cli::Command program("pngr", "");
  adders.at(words[0])(program);
  const cli::Command& command = program.commands().front();
  const auto& arguments = command.arguments();
  auto positional = arguments.begin();
  bool has_options = true;
  for (size_t at = 1; at < words.size(); ++at) {
    if (has_options && words[at] == "--") {
      has_options = false;
    } else if (has_options && words[at].starts_with("--")) {
      const auto option = std::ranges::find(arguments, words[at], &cli::Argument::long_name);
      if (option == arguments.end()) throw std::logic_error("there is no option " + words[at]);
      option->assign(option->is_flag() ? "true" : words.at(++at));
    } else {
      positional = std::find_if(positional, arguments.end(), std::mem_fn(&cli::Argument::is_positional));
      if (positional == arguments.end()) throw std::logic_error("one argument too many: " + words[at]);
      (positional++)->assign(words[at]);
    }
  }
  command.action()();
}

}  // namespace pngr::fuzz
