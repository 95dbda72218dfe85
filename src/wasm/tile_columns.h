// Tiles, graphs and groups as the typed arrays of js/src/types.ts.
#pragma once
#include "format1/members.h"
#include "format1/merge.h"
#include "wasm/reply.h"

namespace pngr::wasm {

// The fields `reference`, `coreStart` and `coreEnd`.
void write_tile_place(JsonWriter& json, const format1::RegionTile& tile);
// These write the fields `tile`, `graph` and `groups`.
void write_tile(Reply& reply, const format1::RegionTile& tile, std::optional<TileId> id);
void write_graph(Reply& reply, const format1::RegionGraph& graph, const format1::Query& query);
void write_groups(Reply& reply, const format1::RegionTile& tile, std::span<const format1::Group> groups);

}  // namespace pngr::wasm
