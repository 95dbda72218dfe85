// The links of a format 2 tile, from its records.
#pragma once
#include "graph/tile.h"

namespace pngr {

// Canonical and ascending. Each link of the graph is in the list of one tile: the one that holds its `from`.
[[nodiscard]] std::vector<Link> links_of(const NamedTile& tile);

}  // namespace pngr
