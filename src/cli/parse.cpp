#include "cli/parse.h"

#include <CLI/CLI.hpp>

#include "base/edit_distance.h"
#include "base/fail.h"
#include "base/version.h"
#include "cli/help.h"
#include "io/text_output.h"

namespace pngr::cli {
namespace {

// Names the nearest of `known` if it is near enough to be a slip.
std::string suggestion(std::string_view word, const std::vector<std::string>& known) {
  std::string best;
  size_t best_distance = 3;
  for (const std::string& name : known) {
    const size_t distance = edit_distance(name, word);
    if (distance < best_distance) std::tie(best, best_distance) = std::pair(name, distance);
  }
  return best.empty() ? "" : text(" (did you mean {}?)", best);
}

const Command& sub_command(const Command& parent, const std::string& word, const std::string& title) {
  std::vector<std::string> names;
  for (const Command& command : parent.commands()) {
    if (command.name() == word) return command;
    names.push_back(command.name());
  }
  fail(ErrorKind::usage, "\"{}\" is not a command{}; `{} --help` lists them", word, suggestion(word, names), title);
}

void refuse_extras(const Command& command, const std::vector<std::string>& extras, const std::string& title) {
  std::vector<std::string> names;
  for (const Argument& argument : command.arguments()) names.push_back(argument.long_name());
  for (const std::string& word : extras) {
    if (word == "--") continue;
    if (!word.starts_with('-')) fail(ErrorKind::usage, "\"{}\" is one argument too many; see `{} --help`", word, title);
    const std::string name = word.substr(0, word.find('='));  // the value may be a secret
    fail(ErrorKind::usage, "there is no option {}{}; see `{} --help`", name, suggestion(name, names), title);
  }
}

void assign(const Argument& argument, const std::vector<std::string>& values, const std::string& title) {
  const std::string name = argument.long_name();
  if (values.empty() && argument.is_required) fail(ErrorKind::usage, "{} is missing; see `{} --help`", name, title);
  if (values.size() > 1 && !argument.repeats && !argument.is_flag()) {
    fail(ErrorKind::usage, "{} is given {} times, but takes one value", name, values.size());
  }
  for (const std::string& value : values) {
    // An unset shell variable must not pass for a default.
    if (value.empty()) fail(ErrorKind::usage, "{} is empty; give it a value", name);
    if (!argument.allowed.empty() && std::ranges::find(argument.allowed, value) == argument.allowed.end()) {
      fail(ErrorKind::usage, "{} takes {}, not \"{}\"", name, alternatives(argument.allowed), value);
    }
    argument.assign(value);
  }
}

CLI::Option* declare(CLI::App& app, const Argument& argument) {
  if (argument.is_flag()) return app.add_flag(argument.names)->disable_flag_override();
  CLI::Option* option = app.add_option(argument.names)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (argument.is_positional() && argument.repeats) option->expected(1, -1)->allow_extra_args();
  return option;
}

// False if help was asked for.
bool parse_arguments(const Command& command, const std::vector<std::string>& words, const std::string& title) {
  CLI::App app;
  app.allow_extras();
  std::vector<const CLI::Option*> options;
  for (const Argument& argument : command.arguments()) options.push_back(declare(app, argument));
  try {
    std::vector<std::string> stack(words.rbegin(), words.rend());
    app.parse(stack);
  } catch (const CLI::CallForHelp&) {
    return false;
  } catch (const CLI::ParseError& error) {
    if (std::string_view(error.what()).ends_with("missing")) fail(ErrorKind::usage, "{} needs a value", words.back());
    fail(ErrorKind::usage, "{}; see `{} --help`", error.what(), title);
  }
  refuse_extras(command, app.remaining(), title);
  auto option = options.begin();
  for (const Argument& argument : command.arguments()) assign(argument, (*option++)->results(), title);
  return true;
}

}  // namespace

void parse_and_run(const Command& program, std::vector<std::string> words) {
  if (words.size() == 1 && (words[0] == "version" || words[0] == "--version" || words[0] == "-V")) {
    io::write_text({}, text("{} {}\n", program.name(), kVersion));
    return;
  }
  if (words.empty() || words[0] == "help") {
    if (!words.empty()) words.erase(words.begin());
    words.emplace_back("--help");
  }
  const Command* command = &program;
  std::string title = program.name();
  while (!command->commands().empty() && !words.empty() && words[0] != "--help" && words[0] != "-h") {
    command = &sub_command(*command, words[0], title);
    title += ' ' + words[0];
    words.erase(words.begin());
  }
  if (!parse_arguments(*command, words, title)) {
    io::write_text({}, help_text(*command, title));
  } else if (command->action()) {
    command->action()();
  } else {
    fail(ErrorKind::usage, "a command is missing; `{} --help` lists them", title);
  }
}

}  // namespace pngr::cli
