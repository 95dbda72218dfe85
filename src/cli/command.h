// How a command declares its arguments. The parser, --help, the man page and the completions all read this one tree.
//
//   void add_paths(Command& pngr) {
//     Command& command = pngr.command("paths", "List an archive's paths").example("pngr paths example.pngr");
//     auto& options = command.state<Options>();
//     command.add("ARCHIVE", options.archive, "A path or a URL").required();
//     command.add("-o,--output FILE", options.output, "Write here, not to standard output");
//     command.run([&options] { ... });
//   }
#pragma once
#include <concepts>
#include <functional>
#include <limits>
#include <list>
#include <memory>
#include <optional>
#include <string>

#include "base/types.h"

namespace pngr::cli {

struct Argument {
  std::string names;       // "ARCHIVE", or "-o,--output"
  std::string value_name;  // "FILE"; empty for a flag and for a positional
  std::string help;
  std::string default_text;
  std::vector<std::string> allowed;
  bool is_required = false;
  bool repeats = false;
  u64 least = 0;
  u64 most = UINT64_MAX;
  std::function<void(const std::string&)> assign;  // once for each value, in order

  Argument& required() {
    is_required = true;
    return *this;
  }
  Argument& range(u64 low, u64 high = UINT64_MAX) {
    least = low;
    most = std::min(most, high);
    return *this;
  }

  [[nodiscard]] bool is_positional() const { return !names.starts_with('-'); }
  [[nodiscard]] bool is_flag() const { return !is_positional() && value_name.empty(); }
  [[nodiscard]] std::string long_name() const { return names.substr(names.rfind(',') + 1); }
  // The value of a number, which may hold commas. A `usage` error if it is none, or out of range.
  [[nodiscard]] u64 number(const std::string& value) const;
  [[nodiscard]] double real(const std::string& value) const;
};

class Command {
 public:
  Command(std::string name, std::string summary) : name_(std::move(name)), summary_(std::move(summary)) {}

  Command& command(std::string name, std::string summary);  // adds a sub-command and returns it
  Command& details(std::string paragraph);
  Command& example(std::string line);
  // Runs once all arguments are assigned. It fails by throwing `Error`.
  void run(std::function<void()> action) { action_ = std::move(action); }

  // A new object that lives as long as the command, to hold its values.
  template <class T>
  T& state() {
    auto object = std::make_shared<T>();
    states_.push_back(object);
    return *object;
  }

  // `spec` is "NAME" for a positional, "-o,--output FILE" for an option and "--force" for a flag. `target` is a bool
  // (a flag), an unsigned integer, a double, a string or a path; an optional of these; or a vector, which may repeat.
  // Help shows a target's first value as the default, unless it is empty or 0.
  template <class T>
  Argument& add(std::string_view spec, T& target, std::string help) {
    Argument& argument = declare(spec, std::move(help));
    argument.assign = [&argument, &target](const std::string& value) { store(argument, value, target); };
    if constexpr (std::unsigned_integral<T> && !std::same_as<T, bool>) {
      if (target != 0) argument.default_text = std::to_string(target);
    } else if constexpr (std::convertible_to<T, std::string>) {
      argument.default_text = target;
    } else if constexpr (requires { target.emplace_back(); }) {
      argument.repeats = true;
    }
    return argument;
  }

  // One of some named values: `choice("--mode MODE", mode, {{"standard", Mode::standard}, {"full", Mode::full}}, ...)`.
  template <class T>
  Argument& choice(std::string_view spec, T& target,
                   std::vector<std::pair<std::string, std::type_identity_t<T>>> values, std::string help) {
    Argument& argument = declare(spec, std::move(help));
    for (const auto& [name, value] : values) {
      argument.allowed.push_back(name);
      if (value == target && argument.default_text.empty()) argument.default_text = name;
    }
    argument.assign = [&target, values = std::move(values)](const std::string& given) {
      for (const auto& [name, value] : values) {
        if (name == given) target = value;
      }
    };
    return argument;
  }

  [[nodiscard]] const std::string& name() const noexcept { return name_; }
  [[nodiscard]] const std::string& summary() const noexcept { return summary_; }
  [[nodiscard]] const std::vector<std::string>& paragraphs() const noexcept { return paragraphs_; }
  [[nodiscard]] const std::vector<std::string>& examples() const noexcept { return examples_; }
  [[nodiscard]] const std::list<Argument>& arguments() const noexcept { return arguments_; }
  [[nodiscard]] const std::list<Command>& commands() const noexcept { return commands_; }
  [[nodiscard]] const std::function<void()>& action() const noexcept { return action_; }

 private:
  Argument& declare(std::string_view spec, std::string help);

  template <class T>
  static void store(Argument& argument, const std::string& value, T& target) {
    if constexpr (std::same_as<T, bool>) {
      target = true;
    } else if constexpr (std::unsigned_integral<T>) {
      target = static_cast<T>(argument.range(argument.least, std::numeric_limits<T>::max()).number(value));
    } else if constexpr (std::floating_point<T>) {
      target = argument.real(value);
    } else if constexpr (requires { target.has_value(); }) {
      store(argument, value, target.emplace());
    } else if constexpr (requires { target.emplace_back(); }) {
      store(argument, value, target.emplace_back());
    } else {
      target = value;
    }
  }

  std::string name_;
  std::string summary_;
  std::vector<std::string> paragraphs_;
  std::vector<std::string> examples_;
  std::list<Argument> arguments_;
  std::list<Command> commands_;
  std::vector<std::shared_ptr<void>> states_;
  std::function<void()> action_;
};

}  // namespace pngr::cli
