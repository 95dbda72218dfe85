#include "base/escape.h"

#include "base/text.h"
#include "base/types.h"

namespace pngr {

std::string escape_controls(std::string_view name) {
  std::string out;
  for (const char letter : name) {
    const auto code = static_cast<u8>(letter);
    out += code < 0x20 || code == 0x7f ? text("%{:02X}", code) : std::string(1, letter);
  }
  return out;
}

}  // namespace pngr
