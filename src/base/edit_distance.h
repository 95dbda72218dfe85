// How near a mistyped name is to a known one.
#pragma once
#include <numeric>
#include <utility>

#include "base/types.h"

namespace pngr {

// Levenshtein's, of the first 128 letters.
[[nodiscard]] inline size_t edit_distance(std::string_view a, std::string_view b) {
  constexpr size_t kLongest = 128;
  a = a.substr(0, kLongest);
  b = b.substr(0, kLongest);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 0; j < b.size(); ++j) {
      const size_t best = std::min({diagonal + (letter == b[j] ? 0 : 1), row[j] + 1, row[j + 1] + 1});
      diagonal = std::exchange(row[j + 1], best);
    }
  }
  return row.back();
}

}  // namespace pngr
