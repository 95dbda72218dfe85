#include "base/fail.h"

namespace pngr {

void vfail(ErrorKind kind, fmt::string_view pattern, fmt::format_args arguments) {
  throw Error(kind, vtext(pattern, arguments));
}

}  // namespace pngr
