// Finds and loads the paths and tiles of a format 2 archive. Bytes: docs/format-2.md.
#pragma once
#include <map>
#include <memory>
#include <set>

#include "format2/pages.h"
#include "reader/session.h"

namespace pngr::reader {

struct NamedPath {
  PathId id = 0;
  PathInfo info;
  Buffer packed_spans;  // only from `find_paths`, for a path that the root does not list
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

  // Takes over what `find_paths` found out, perhaps in another reader, about where a path runs. No round.
  void learn_route(const NamedPath& path);
  // For each stretch, the tiles that hold its nodes (and perhaps a neighbour), ordered by where the path meets them.
  // The paths come from `find_paths`, `learn_route` or the root, or cost two more rounds. One round for all.
  [[nodiscard]] std::vector<std::vector<format2::TileSpan>> locate(std::span<const PathInterval> stretches);
  // Reads these tiles and the names of their paths without decoding them. One round if `locate` met the tiles or their
  // neighbours, else two.
  void prefetch_tiles(std::span<const TileId> ids);
  // No round after `prefetch_tiles`.
  [[nodiscard]] std::shared_ptr<const WalkedTile> tile(TileId id);
  // Where tiles are stored, for passes over a whole archive: see format2::decode_tile. One round.
  [[nodiscard]] std::vector<format2::TileRef> tile_refs(TileId first, TileId end);
  // No round for a tile that `locate` met, else one.
  [[nodiscard]] const format2::TileRef& tile_ref(TileId id);
  // Runs `work` on the bytes of a tile. If it finds them corrupt, the message says which tile and what to do.
  void explain_tile(const format2::TileRef& ref, const std::function<void()>& work) const;

  // Single pages, for passes over a whole archive. `page` counts within the table.
  [[nodiscard]] std::shared_ptr<const format2::DirectoryPage> directory_page(const format2::Reference& reference,
                                                                             u32 page);
  [[nodiscard]] std::shared_ptr<const format2::NamePage> name_page(u32 page);

 private:
  // The spans of a path that the root does not list, counted from its first base.
  struct Route {
    Interval bases;
    std::vector<format2::TileSpan> spans;
  };

  [[nodiscard]] Want want(ByteRange in_data, Layer layer) const noexcept;
  void prefetch_pages(const format2::PageTable& table, u32 first, u32 end);
  template <class Page, class Decode>
  [[nodiscard]] std::shared_ptr<const Page> load_page(const format2::PageTable& table, u32 page, const char* kind,
                                                      const Decode& decode);
  [[nodiscard]] const format2::CatalogPage& catalog_page(u32 page);
  [[nodiscard]] std::shared_ptr<const format2::TilePage> tile_page(u32 page);
  [[nodiscard]] const format2::Reference* reference(PathId id) const noexcept;
  [[nodiscard]] const Route& route(PathId id);
  [[nodiscard]] std::vector<format2::TileSpan> spans_over(const PathInterval& stretch);
  // Adds the pages that say where these tiles are stored, unless that is known.
  void want_tile_refs(std::span<const TileId> ids, std::vector<Want>& wants) const;

  Session* session_;
  std::shared_ptr<const format2::Root> root_;
  std::vector<std::shared_ptr<const format2::CatalogPage>> catalog_;
  std::map<TileId, format2::TileRef> tile_refs_;
  std::set<u32> read_directory_pages_;  // whose tiles are in `tile_refs_`
  std::map<PathId, Route> routes_;
  std::multimap<std::string, const format2::Reference*, std::less<>> references_by_key_;
};

}  // namespace pngr::reader
