// A locus from the passes of a format 2 archive.
#pragma once
#include "region/spans.h"
#include "scene/locus.h"

namespace pngr::scene {

// `loaded` must outlive the result. A pass without a row is left out, since it has nothing of the region.
[[nodiscard]] Locus locus_of_passes(const region::Region& region, const region::LoadedPasses& loaded);

}  // namespace pngr::scene
