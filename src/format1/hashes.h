// Hashes that name a result whatever program made it. Bytes: docs/format-1.md, "Canonical hashes".
#pragma once
#include "format1/merge.h"

namespace pngr::format1 {

[[nodiscard]] Digest graph_hash(const RegionGraph& graph, const Query& query);
// Of its anonymous traversals.
[[nodiscard]] Digest tile_hash(const RegionTile& tile);
// The number of bytes that `graph_hash` covers: the size of the result in a plain encoding.
[[nodiscard]] u64 canonical_bytes(const RegionGraph& graph, const Query& query);

}  // namespace pngr::format1
