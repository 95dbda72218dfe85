// A region's tiles and graph in the shape of format 1, whichever format holds them.
#pragma once
#include "format1/members.h"
#include "format1/merge.h"
#include "wasm/call.h"

namespace pngr::wasm {

// Every method is a step in the sense of reader/session.h. Tiles are asked for in order.
class TileQuery {
 public:
  TileQuery() = default;
  TileQuery(const TileQuery&) = delete;
  TileQuery& operator=(const TileQuery&) = delete;
  virtual ~TileQuery() = default;

  [[nodiscard]] virtual size_t size() = 0;
  [[nodiscard]] virtual std::shared_ptr<const format1::RegionTile> tile(size_t index) = 0;
  [[nodiscard]] virtual std::optional<TileId> tile_id(size_t /*index*/) const { return {}; }
  // For each traversal of that tile.
  [[nodiscard]] virtual std::vector<format1::Group> groups(size_t index) = 0;
  // After all tiles, and only if the query was opened with `Tiles::kept`.
  [[nodiscard]] virtual format1::RegionGraph graph() = 0;
};

enum class Tiles : u8 { passing, kept };

// From `sample`, `contig`, `start`, `end` and `context`.
[[nodiscard]] format1::Query read_query(const Arguments& arguments);

// With `archiveOffset` or `tileId`, the query is of that one tile.
[[nodiscard]] std::unique_ptr<TileQuery> format1_tiles(Call& call, const Arguments& arguments, Tiles tiles);
[[nodiscard]] std::unique_ptr<TileQuery> format2_tiles(Call& call, const Arguments& arguments);

}  // namespace pngr::wasm
