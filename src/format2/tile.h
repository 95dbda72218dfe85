// A stored tile: a frame with its graph, and a frame that names its pieces. Bytes: docs/format-2.md, "Tiles".
#pragma once
#include "format2/root.h"

namespace pngr::format2 {

inline constexpr u32 kMaxTileNodes = 1U << 22;
inline constexpr u32 kMaxTileVisits = 1U << 26;

// All of `tile` but its pieces, which are known only once every tile of the component has been built. Each record's
// runs are as long as can be, and each edge has one. Records that break the order in graph/tile.h are a `corrupt`
// error. Thread-safe.
[[nodiscard]] Buffer encode_graph(const NamedTile& tile, int level);

struct StoredTile {
  Buffer bytes;
  TileRef ref;  // without its id and offset
};

[[nodiscard]] StoredTile encode_tile(Bytes graph, std::span<const Piece> pieces);

// Verifies and decodes the untrusted bytes at `ref.range`. All numbers in the result are within their tables, except
// for the ids of other tiles, and the pieces' offsets. Each frame may decode to `most` bytes. Thread-safe.
[[nodiscard]] NamedTile decode_tile(Bytes stored, const TileRef& ref, u64 most = UINT64_MAX);

}  // namespace pngr::format2
