// Reads summary tracks from an archive of either format.
#pragma once
#include "region/region.h"
#include "scene/summary_view.h"

namespace pngr::scene {

// At most about `most_bins` bins; none if the path has no summaries. A step in the sense of reader/session.h.
[[nodiscard]] Tracks read_tracks(reader::Session& session, const region::Region& region, size_t most_bins);

}  // namespace pngr::scene
