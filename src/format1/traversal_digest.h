// The digests that pair a tile's traversals with their groups of members. Bytes: docs/format-1.md, "Path membership".
#pragma once
#include "format1/members.h"
#include "format1/traversals.h"

namespace pngr::format1 {

// One for each traversal, in their order. `payload_check` is that of the tile's directory entry.
[[nodiscard]] std::vector<Check> traversal_digests(const RegionTile& tile);
[[nodiscard]] std::vector<Check> traversal_digests(const Payload& payload, const GroupedPieces& grouped,
                                                   const Check& payload_check);

// For each traversal, the number of its group. A `corrupt` error unless digests and weights pair off exactly.
[[nodiscard]] std::vector<u32> match_groups(const MemberPage& page, std::span<const Check> digests,
                                            std::span<const u32> weights);

}  // namespace pngr::format1
