// Which tiles a path's coordinates lie in. Bytes: docs/format-2.md, "Directory" and "Name index".
#pragma once
#include "graph/tile.h"

namespace pngr::format2 {

// Somewhere in `bases`, a path is in `tile`. A path's spans cover it, and may overlap.
struct TileSpan {
  Interval bases;
  TileId tile = 0;
  auto operator<=>(const TileSpan&) const = default;
};

}  // namespace pngr::format2
