// Lists of names in messages.
#pragma once
#include "base/digits.h"

namespace pngr {

// "A, B, C and 9 more", with `quote` around each name; or "none".
[[nodiscard]] inline std::string names_text(std::span<const std::string> names, size_t most = 12,
                                            std::string_view quote = "") {
  std::string list = names.empty() ? "none" : "";
  for (const std::string& name : names.first(std::min(names.size(), most))) {
    list.append(&name == names.data() ? "" : ", ").append(quote).append(name).append(quote);
  }
  if (names.size() > most) list.append(" and ").append(with_commas(names.size() - most)).append(" more");
  return list;
}

}  // namespace pngr
