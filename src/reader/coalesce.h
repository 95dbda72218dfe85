// Turns the ranges that a query wants into fewer reads.
#pragma once
#include <optional>

#include "reader/session.h"

namespace pngr::reader {

// Each want lies inside one of the results, which are ordered by layer and offset. Only wants of one layer are merged.
// `gap`: see StoreOptions::coalescing_gap.
[[nodiscard]] std::vector<Want> coalesce(std::vector<Want> wants, std::optional<u64> gap);

}  // namespace pngr::reader
