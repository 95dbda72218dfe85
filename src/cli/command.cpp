#include "cli/command.h"

#include <charconv>
#include <cmath>

#include "base/decimal.h"
#include "base/fail.h"

namespace pngr::cli {
namespace {

// "1,500" is a number, but "1,5" is a list or a fraction.
std::string without_thousands_commas(std::string digits) {
  for (size_t tail = 3; digits.size() > tail + 1 && digits[digits.size() - tail - 1] == ','; tail += 3) {
    digits.erase(digits.size() - tail - 1, 1);
  }
  return digits;
}

}  // namespace

u64 Argument::number(const std::string& value) const {
  const std::optional<u64> parsed = parse_decimal(without_thousands_commas(value));
  if (!parsed) {
    fail(ErrorKind::usage, "{} takes a whole number such as 16384 or 16,384, not \"{}\"", long_name(), value);
  }
  if (*parsed < least) fail(ErrorKind::usage, "{} must be at least {}, not {}", long_name(), least, value);
  if (*parsed > most) fail(ErrorKind::usage, "{} must be at most {}, not {}", long_name(), most, value);
  return *parsed;
}

double Argument::real(const std::string& value) const {
  double parsed = 0;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), parsed);
  if (error != std::errc() || end != value.data() + value.size() || !std::isfinite(parsed) || parsed < 0) {
    fail(ErrorKind::usage, "{} takes a number that is not negative, such as 2.5, not \"{}\"", long_name(), value);
  }
  return parsed;
}

Command& Command::command(std::string name, std::string summary) {
  return commands_.emplace_back(std::move(name), std::move(summary));
}

Command& Command::details(std::string paragraph) {
  paragraphs_.push_back(std::move(paragraph));
  return *this;
}

Command& Command::example(std::string line) {
  examples_.push_back(std::move(line));
  return *this;
}

Argument& Command::declare(std::string_view spec, std::string help) {
  Argument& argument = arguments_.emplace_back();
  const size_t space = spec.find(' ');
  argument.names = spec.substr(0, space);
  if (space != std::string_view::npos) argument.value_name = spec.substr(space + 1);
  argument.help = std::move(help);
  return argument;
}

}  // namespace pngr::cli
