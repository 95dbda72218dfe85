#include "base/hash.h"

#include "base/text.h"

namespace pngr {

std::string hex(Bytes bytes) {
  std::string digits;
  for (const u8 value : bytes) digits += text("{:02x}", value);
  return digits;
}

}  // namespace pngr
