// The names of a GFA's paths, and the paths that rGFA only implies.
#pragma once
#include "source/gfa_nodes.h"
#include "source/link_table.h"

namespace pngr::source {

// Gives a scan that has no path one for each run of linked segments that its rGFA tags put end to end. Without a
// reference tag, the sequences of rank 0 become the references.
void add_stable_paths(GfaScan& scan, const GfaNodes& nodes, const LinkTable& links);

// Takes the scan's paths and completes their names. `lengths` are in bases. Two paths of one name are a `corrupt`
// error.
[[nodiscard]] std::vector<PathInfo> name_paths(GfaScan& scan, std::span<const u64> lengths, Progress& progress);

}  // namespace pngr::source
