// What the eight counters of a summary bin mean in format 2. See docs/format-2.md, "Sections".
#pragma once
#include "base/types.h"

namespace pngr::format2 {

enum SummaryCounter : u8 {
  kReferenceBases,
  kTileCount,
  kStoredBytes,
  kVariantSites,
  kDistinctPieces,  // summed over the tiles, like kPathsPresent: divide by kTileCount for an average
  kOtherBases,      // not on the first reference
  kPathsPresent,
  kNodeCount,
};

}  // namespace pngr::format2
