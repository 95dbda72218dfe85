// Small format 1 archives that any reader must accept or reject, and a manifest that says which.
// See docs/format-1.md, "Conformance files".
#pragma once
#include <string>

#include "base/types.h"

namespace pngr::check {

struct ConformanceFile {
  std::string name;
  Buffer bytes;
};

// The last is "manifest.json".
[[nodiscard]] std::vector<ConformanceFile> conformance_files();

}  // namespace pngr::check
