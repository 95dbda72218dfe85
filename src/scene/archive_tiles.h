// Reads the locus of a region from a format 1 archive.
#pragma once
#include "region/region.h"
#include "scene/locus.h"

namespace pngr::scene {

// With `members`, also who is behind each traversal, if the archive says. A step in the sense of reader/session.h.
[[nodiscard]] Locus read_tile_locus(reader::Session& session, const region::Region& region, bool members);

}  // namespace pngr::scene
