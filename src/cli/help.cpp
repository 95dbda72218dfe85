#include "cli/help.h"

#include "base/text.h"

namespace pngr::cli {
namespace {

constexpr size_t kWidth = 100;

// `paragraph`, for a line that has `indent` columns already.
std::string wrapped(std::string_view paragraph, size_t indent) {
  std::string out;
  while (indent + paragraph.size() > kWidth) {
    const size_t space = paragraph.rfind(' ', kWidth - indent);
    if (space == std::string_view::npos) break;
    out += text("{}\n{:{}}", paragraph.substr(0, space), "", indent);
    paragraph.remove_prefix(space + 1);
  }
  return text("{}{}\n", out, paragraph);
}

std::string section(std::string_view heading, const std::vector<std::pair<std::string, std::string>>& rows) {
  if (rows.empty()) return "";
  size_t width = 0;
  for (const auto& row : rows) width = std::max(width, row.first.size());
  std::string out = text("\n{}:\n", heading);
  for (const auto& [name, help] : rows) out += text("  {:{}}  {}", name, width, wrapped(help, width + 4));
  return out;
}

}  // namespace

std::string alternatives(const std::vector<std::string>& names) {
  std::string out;
  for (size_t at = 0; at < names.size(); ++at) {
    if (at > 0) out += at + 1 == names.size() ? " or " : ", ";
    out += names[at];
  }
  return out;
}

std::string label(const Argument& argument) {
  std::string out;
  for (const char letter : argument.names) out += letter == ',' ? ", " : std::string(1, letter);
  return argument.value_name.empty() ? out : text("{} {}", out, argument.value_name);
}

std::string description(const Argument& argument) {
  std::string out = argument.help;
  if (!argument.allowed.empty()) out += text(": {}", alternatives(argument.allowed));
  if (!argument.default_text.empty()) out += text(" [default: {}]", argument.default_text);
  return out;
}

std::string usage_line(const Command& command, const std::string& title) {
  if (!command.commands().empty()) return title + " COMMAND ...";
  std::string out = title;
  bool has_options = false;
  for (const Argument& argument : command.arguments()) {
    const std::string name = label(argument) + (argument.repeats ? "..." : "");
    if (argument.is_required) {
      out += text(" {}", name);
    } else if (argument.is_positional()) {
      out += text(" [{}]", name);
    } else {
      has_options = true;
    }
  }
  return has_options ? out + " [OPTIONS]" : out;
}

std::string help_text(const Command& command, const std::string& title) {
  std::vector<std::pair<std::string, std::string>> commands;
  std::vector<std::pair<std::string, std::string>> positionals;
  std::vector<std::pair<std::string, std::string>> options;
  for (const Command& child : command.commands()) commands.emplace_back(child.name(), child.summary());
  for (const Argument& argument : command.arguments()) {
    (argument.is_positional() ? positionals : options).emplace_back(label(argument), description(argument));
  }
  std::string out = text("{}\nUsage: {}\n", wrapped(command.summary() + '.', 0), usage_line(command, title));
  for (const std::string& paragraph : command.paragraphs()) out += '\n' + wrapped(paragraph, 0);
  out += section("Commands", commands) + section("Arguments", positionals) + section("Options", options);
  if (!command.examples().empty()) out += "\nExamples:\n";
  for (const std::string& example : command.examples()) out += text("  {}\n", example);
  return out;
}

}  // namespace pngr::cli
