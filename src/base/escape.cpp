#include "base/escape.h"

#include "base/text.h"
#include "base/types.h"

namespace pngr {

std::string percent_escape(char letter) { return text("%{:02X}", static_cast<u8>(letter)); }

std::string escape_controls(std::string_view name) { return escape_letters(name, {}); }

std::string escape_letters(std::string_view name, std::string_view letters) {
  const auto is_special = [&](char letter) {
    return static_cast<u8>(letter) < 0x20 || letter == 0x7f || std::ranges::find(letters, letter) != letters.end();
  };
  if (std::ranges::none_of(name, is_special)) return std::string(name);
  std::string out;
  for (const char letter : name) {
    out += is_special(letter) ? percent_escape(letter) : std::string(1, letter);
  }
  return out;
}

}  // namespace pngr
