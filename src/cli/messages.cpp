#include "cli/messages.h"

#include <array>
#include <cstdio>

#include "base/json_writer.h"
#include "base/text.h"

namespace pngr::cli {

void print_to_stderr(std::string_view content) { std::fwrite(content.data(), 1, content.size(), stderr); }

void print_message(std::string_view message) { print_to_stderr(text("pngr: {}\n", printable(message))); }

std::string printable(std::string_view content) {
  std::string out;
  while (!content.empty()) {
    const Bytes bytes = as_bytes(content);
    const size_t length = utf8_length(content);
    const bool control = (bytes[0] < 0x20 && bytes[0] != '\n' && bytes[0] != '\t') || bytes[0] == 0x7f ||
                         (length == 2 && bytes[0] == 0xc2 && bytes[1] < 0xa0);
    const bool shown = length > 0 && !control;
    out += shown ? std::string(content.substr(0, length)) : text("\\x{:02x}", bytes[0]);
    content.remove_prefix(shown ? length : 1);
  }
  return out;
}

std::string in_words(std::string_view snake_case) {
  std::string words(snake_case);
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string amount(double value, std::string_view unit) {
  constexpr std::array<std::string_view, 5> kPrefixes = {"", "k", "M", "G", "T"};
  size_t power = 0;
  for (; value >= 999.5 && power + 1 < kPrefixes.size(); ++power) value /= 1000;
  if (power == 0) return text("{:.0f} {}", value, unit);
  const std::string digits = text("{:.{}f}", value, (value < 99.95 ? 1 : 0) + (value < 9.995 ? 1 : 0));
  if (unit == "bytes" || unit == "bases") return text("{} {}{}", digits, kPrefixes[power], unit == "bytes" ? 'B' : 'b');
  return text("{}{} {}", digits, kPrefixes[power], unit);
}

}  // namespace pngr::cli
