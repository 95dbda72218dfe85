// Finds and loads the paths and tiles of a format 2 archive. Bytes: docs/format-2.md.
#pragma once
#include <map>
#include <memory>

#include "format2/root.h"
#include "format2/spans.h"
#include "graph/tile.h"
#include "reader/session.h"

namespace pngr::reader {

struct NamedPath {
  PathId id = 0;
  PathInfo info;
};

// A stretch of one path, in its coordinates.
struct PathInterval {
  PathId path = 0;
  Interval bases;
};

// Lives as long as one query, on one thread. Each method says how many rounds it takes when nothing is cached.
class Format2Reader {
 public:
  // One round, for the header and root.
  explicit Format2Reader(Session& session);

  [[nodiscard]] Session& session() const noexcept { return *session_; }
  [[nodiscard]] const format2::Root& root() const noexcept { return *root_; }

  // The paths whose sample matches but for case, and whose contig matches as `folded_contig` has it, by id.
  // No round if the root lists them, else one.
  [[nodiscard]] std::vector<NamedPath> find_paths(std::string_view sample, std::string_view contig);
  // The whole catalog, by id. One round.
  [[nodiscard]] std::vector<PathInfo> all_paths();
  // No round for a path of a loaded tile, else one. Valid as long as this reader.
  [[nodiscard]] const PathInfo& path(PathId id);

  // For each stretch, the tiles that hold its nodes (and perhaps a neighbour), ordered by where the path meets them.
  // The paths come from `find_paths` or `root().references`, or cost two more rounds. One round for all.
  [[nodiscard]] std::vector<std::vector<format2::TileSpan>> locate(std::span<const PathInterval> stretches);
  // Reads these tiles and the names of their paths without decoding them. One round if `locate` met the tiles or their
  // neighbours, else two.
  void prefetch_tiles(std::span<const TileId> ids);
  // No round after `prefetch_tiles`.
  [[nodiscard]] std::shared_ptr<const WalkedTile> tile(TileId id);
  // Where tiles are stored, for passes over a whole archive: see format2::decode_tile. One round.
  [[nodiscard]] std::vector<format2::TileRef> tile_refs(TileId first, TileId end);

 private:
  Session* session_;
  std::shared_ptr<const format2::Root> root_;
};

}  // namespace pngr::reader
