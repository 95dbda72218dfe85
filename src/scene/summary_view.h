// Tracks over a long stretch, drawn from the archive's summaries without any tile.
#pragma once
#include "scene/frame.h"

namespace pngr::scene {

struct Track {
  std::string name;
  std::string unit;
  std::vector<double> values;  // for each bin
};

struct Tracks {
  std::string name;  // of the reference's contig
  Interval bases;
  std::vector<Interval> bins;
  std::vector<Track> tracks;
};

[[nodiscard]] Scene draw_summary(const Tracks& tracks, std::span<const format::Gene> genes, const Options& options);
// A thin strip of the first track, for finding one's way along a chromosome.
[[nodiscard]] Scene draw_overview(const Tracks& tracks, const Options& options);

}  // namespace pngr::scene
