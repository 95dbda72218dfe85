#include "cli/manual.h"

#include "base/text.h"
#include "base/version.h"
#include "cli/help.h"

namespace pngr::cli {
namespace {

using Words = std::vector<std::string>;

// Calls `visit(command, its whole name)` for the command and all below it, parents first.
template <class Visit>
void walk(const Command& command, const std::string& title, const Visit& visit) {
  visit(command, title);
  for (const Command& child : command.commands()) walk(child, text("{} {}", title, child.name()), visit);
}

std::string joined(const Words& words, std::string_view separator) {
  std::string out;
  for (const std::string& word : words) out.append(out.empty() ? "" : separator).append(word);
  return out;
}

// `content` with each of `special` between `before` and `after`.
std::string escaped(std::string_view content, std::string_view special, std::string_view before = "\\",
                    std::string_view after = "") {
  std::string out;
  for (const char letter : content) {
    out +=
        special.find(letter) == std::string_view::npos ? std::string(1, letter) : text("{}{}{}", before, letter, after);
  }
  return out;
}

std::string roff(std::string_view content) { return "\\&" + escaped(content, "\\-"); }

std::string shell_quoted(std::string_view content) { return text("'{}'", escaped(content, "'", "'\\", "'")); }

Words spellings(const Argument& argument) {
  Words names(1);
  for (const char letter : argument.names) {
    if (letter == ',') {
      names.emplace_back();
    } else {
      names.back() += letter;
    }
  }
  return names;
}

bool takes_path(const Argument& argument) {
  return argument.value_name == "FILE" || argument.value_name == "DIR" || argument.value_name == "IN";
}

std::string zsh_function(std::string title) {
  std::ranges::replace(title, ' ', '_');
  return '_' + title;
}

std::string zsh_options(const Command& command) {
  std::string out = "  _arguments '*:file:_files'";
  for (const Argument& argument : command.arguments()) {
    if (argument.is_positional()) continue;
    std::string value = argument.allowed.empty() ? " " : text("({})", joined(argument.allowed, " "));
    value = argument.is_flag() ? "" : text(":{}:{}", argument.value_name, takes_path(argument) ? "_files" : value);
    for (const std::string& name : spellings(argument)) {
      const std::string_view repeats = argument.repeats ? "*" : "";
      out += " \\\n    " + shell_quoted(text("{}{}[{}]{}", repeats, name, escaped(argument.help, "\\[]:`$"), value));
    }
  }
  return out + '\n';
}

std::string zsh_commands(const Command& command, const std::string& title) {
  Words entries;
  for (const Command& child : command.commands()) entries.push_back(shell_quoted(child.name() + ':' + child.summary()));
  return text(R"(  local -a entries=({1})
  if (( CURRENT == 2 )); then
    _describe command entries
  elif (( $+functions[{0}_$words[2]] )); then
    shift words
    (( CURRENT-- ))
    {0}_$words[1]
  fi
)",
              zsh_function(title), joined(entries, "\n    "));
}

}  // namespace

std::string man_page(const Command& program) {
  std::string out = text(".TH PNGR 1 \"\" \"pngr {}\"\n.SH NAME\npngr \\- {}\n", kVersion, program.summary());
  walk(program, program.name(), [&](const Command& command, const std::string& title) {
    const bool top = &command == &program;
    out += top ? ".SH SYNOPSIS\n" : text(".SS {}\n{}.\n.PP\n", roff(title), roff(command.summary()));
    out += text(".B {}\n{}", roff(usage_line(command, title)), top ? ".SH DESCRIPTION\n" : "");
    for (const std::string& paragraph : command.paragraphs()) out += text(".PP\n{}\n", roff(paragraph));
    for (const Argument& argument : command.arguments()) {
      out += text(".TP\n.B {}\n{}\n", roff(label(argument)), roff(description(argument)));
    }
    for (const std::string& example : command.examples()) out += text(".PP\n.EX\n$ {}\n.EE\n", roff(example));
    if (top) out += ".SH COMMANDS\n";
  });
  return out + ".SH EXIT STATUS\n0 for success, 2 for bad usage, and 1 for any other failure.\n";
}

std::string bash_completion(const Command& program) {
  std::string commands;
  std::string values;
  walk(program, program.name(), [&](const Command& command, const std::string& title) {
    Words words;
    for (const Command& child : command.commands()) words.push_back(child.name());
    for (const Argument& argument : command.arguments()) {
      if (argument.is_positional()) continue;
      for (const std::string& name : spellings(argument)) words.push_back(name);
      if (argument.allowed.empty()) continue;
      values += text("    '{} {}') words='{}' ;;\n", title, argument.long_name(), joined(argument.allowed, " "));
    }
    // Options are offered only after a dash, so that file names come first.
    commands += text("    '{}') {}words='{} --help' ;;\n", title,
                     command.commands().empty() ? "[[ $2 != -* ]] || " : "", joined(words, " "));
  });
  Words parents;
  walk(program, program.name(), [&](const Command& command, const std::string& title) {
    if (!command.commands().empty()) parents.push_back(shell_quoted(title));
  });
  return text(R"sh(_pngr() {{
  local command=pngr words='' word
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case $command in {}) command+=" $word" ;; esac
  done
  case $command in
{}  esac
  case "$command $3" in
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _pngr pngr
)sh",
              joined(parents, " | "), commands, values);
}

std::string zsh_completion(const Command& program) {
  std::string out = "#compdef pngr\n";
  walk(program, program.name(), [&](const Command& command, const std::string& title) {
    out += text("{}() {{\n{}}}\n", zsh_function(title),
                command.commands().empty() ? zsh_options(command) : zsh_commands(command, title));
  });
  return out + "_pngr \"$@\"\n";
}

std::string fish_completion(const Command& program) {
  std::string out;
  walk(program, program.name(), [&](const Command& command, const std::string& title) {
    // The words before the cursor are matched, since a command's name can also be another's argument.
    const auto when = [&](std::string_view rest) {
      return text(R"(complete -c pngr -n 'string match -qr -- "^\S+{}{}" (commandline -opc | string join " ")')",
                  title.substr(program.name().size()), rest);
    };
    for (const Command& child : command.commands()) {
      out += text("{} -f -a {} -d {}\n", when("\\z"), child.name(), shell_quoted(child.summary()));
    }
    for (const Argument& argument : command.arguments()) {
      if (argument.is_positional()) continue;
      out += when("( |\\z)");
      for (const std::string& name : spellings(argument)) {
        out += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
      }
      if (!argument.is_flag()) out += takes_path(argument) ? " -r" : text(" -x -a '{}'", joined(argument.allowed, " "));
      out += text(" -d {}\n", shell_quoted(argument.help));
    }
  });
  return out;
}

}  // namespace pngr::cli
