// Sorts the pieces of all tiles by path, through scratch, and spells paths by copying text along the spines.
#pragma once
#include <functional>

#include "graph/path_info.h"
#include "graph/tile.h"
#include "io/buckets.h"
#include "io/scratch.h"

namespace pngr::unpack {

// Each piece carries a note of the caller's.
class PathPieces {
 public:
  // `paths` must outlive this.
  PathPieces(std::span<const PathInfo> paths, const io::Path& scratch_dir, unsigned threads);

  // One thread at a time for each `worker`.
  void add(const WalkedTile& tile, u32 piece, Bytes note, unsigned worker);
  void finish() { buckets_.finish(); }

  using Visit = std::function<void(TileId tile, Interval bases, ByteReader note)>;
  // In the order of the path, with bases counted from its first. Pieces that do not make up exactly the path are a
  // `corrupt` error. Safe from many threads.
  void for_each(PathId path, const Visit& visit) const;

 private:
  std::span<const PathInfo> paths_;
  io::Buckets buckets_;
};

// A path may be spelled in any of a few styles, each of which gives a text for every step.
class PathSpeller {
 public:
  // Appends the text of a step on `record`; `against` says that it is on the flipped handle.
  using WriteStep = std::function<void(std::string& out, u32 record, bool against, u8 style)>;

  // `styles` has one for each path, less than 4.
  PathSpeller(std::span<const PathInfo> paths, std::vector<u8> styles, const io::Path& scratch_dir, unsigned threads);

  // From any thread. Give each result to `keep`, in the order of the tiles.
  [[nodiscard]] std::string prepare(const WalkedTile& tile, const WriteStep& write, unsigned worker);
  void keep(std::string_view prepared);
  void finish();

  // Gives the path's text in parts that hold whole steps. Safe from many threads.
  void spell(PathId path, const std::function<void(std::string_view)>& take) const;

 private:
  std::vector<u8> styles_;
  PathPieces pieces_;
  io::ScratchStream texts_;
  std::vector<u64> text_starts_;  // for each tile
};

}  // namespace pngr::unpack
