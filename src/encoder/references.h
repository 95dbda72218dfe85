// Chooses the paths along which a graph is cut into tiles.
#pragma once
#include "base/progress.h"
#include "encoder/options.h"
#include "source/source.h"

namespace pngr::encoder {

struct References {
  std::vector<PathId> all;  // ascending; not narrowed by the selection's contig
  // Those on the selection's contig, or all of them; never empty in format 1. With `Selection::without`, the paths of
  // any kind that are left.
  std::vector<PathId> selected;
  // The samples of `all` in the order of their first paths, with generic paths last.
  std::vector<std::string> samples;
};

// Whether a path is a reference when none is chosen.
[[nodiscard]] inline bool is_default_reference(const PathInfo& path) noexcept {
  return path.sense != PathSense::haplotype;
}

// The references are the paths of the selection's sample, or else the tagged and the generic paths. Without any,
// format 2 takes the first path's sample and says so, while format 1 asks the user to choose.
[[nodiscard]] References choose_references(const source::Source& graph, const Options& options, Progress& progress);

}  // namespace pngr::encoder
