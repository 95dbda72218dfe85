// Finds, loads and merges the tiles of a format 1 archive. Bytes: docs/format-1.md.
#pragma once
#include "format/metadata.h"
#include "format1/merge.h"
#include "reader/session.h"

namespace pngr::reader {

// A tile's directory entry, and where that entry is.
struct PlannedTile {
  u32 manifest = 0;
  u64 page = 0;  // of the manifest
  u32 slot = 0;  // in the page
  format1::Entry entry;
};

// The answer to a region. `format1::graph_hash` and `format1::tile_hash` name it.
struct Format1Region {
  format1::Query query;
  format1::RegionGraph graph;
  std::vector<PlannedTile> plan;  // by core
  format1::TileList tiles;        // likewise; their traversals are whole, and are never joined across tiles
};

// Lives as long as one query, on one thread. Each method says how many rounds it takes when nothing is cached.
// Wrap the query in `Store::naming_errors`.
class Format1Reader {
 public:
  // One round, and one more if the root and the extension table reach past the first 16 KiB.
  explicit Format1Reader(Session& session);

  [[nodiscard]] Session& session() const noexcept { return *session_; }
  [[nodiscard]] const format1::Root& root() const noexcept { return *root_; }
  // Null if the archive has none. One round.
  [[nodiscard]] std::shared_ptr<const format::Metadata> metadata();

  // The numbers of the manifests with exactly these names that overlap the query; a `not_found` error if none does.
  [[nodiscard]] std::vector<u32> find_manifests(const format1::Query& query) const;
  // The distinct tiles whose cores overlap the query, by core; a `not_found` error if there is none. One round.
  [[nodiscard]] std::vector<PlannedTile> plan(const format1::Query& query);
  // Reads the tiles without decoding them. One round.
  void prefetch(std::span<const PlannedTile> tiles);
  // No round after `prefetch`.
  [[nodiscard]] std::shared_ptr<const format1::RegionTile> tile(const PlannedTile& planned);
  // Both of the above.
  [[nodiscard]] format1::TileList tiles(std::span<const PlannedTile> planned);
  // All of the above, and the merge. Two rounds.
  [[nodiscard]] Format1Region query(const format1::Query& query);

  // Names a tile in messages.
  [[nodiscard]] std::string label(const PlannedTile& planned) const {
    return tile_label(root_->manifests[planned.manifest], planned.entry);
  }

 private:
  Session* session_;
  std::shared_ptr<const format1::Root> root_;
};

}  // namespace pngr::reader
