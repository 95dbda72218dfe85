// Lists of names in messages.
#pragma once
#include "base/digits.h"
#include "base/text.h"

namespace pngr::encoder {

// "A, B, C and 9 more", with `quote` around each name; or "none".
[[nodiscard]] inline std::string listed(std::span<const std::string> names, size_t most = 12,
                                        std::string_view quote = "") {
  std::string list;
  for (const std::string& name : names.first(std::min(names.size(), most))) {
    list += text("{0}{1}{2}{1}", &name == names.data() ? "" : ", ", quote, name);
  }
  if (names.size() > most) list += text(" and {} more", with_commas(names.size() - most));
  return names.empty() ? "none" : list;
}

}  // namespace pngr::encoder
