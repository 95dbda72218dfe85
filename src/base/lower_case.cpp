#include "base/text.h"

namespace pngr {

std::string lower_case(std::string_view name) {
  std::string lowered(name);
  for (char& letter : lowered) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lowered;
}

}  // namespace pngr
