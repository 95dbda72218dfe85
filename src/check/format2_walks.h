// The part of format 2's full validation that looks across tiles.
#pragma once
#include "unpack/node_list.h"
#include "unpack/path_pieces.h"
#include "unpack/tile_sweep.h"

namespace pngr::check {

class WalkCheck {
 public:
  struct Prepared {
    Buffer nodes;
    std::vector<Link> unused_links;
  };

  // `paths` must outlive this.
  WalkCheck(std::span<const PathInfo> paths, const unpack::Resources& resources);

  // From any thread. Give each result to `keep`, on one thread at a time.
  [[nodiscard]] Prepared prepare(const WalkedTile& tile, unsigned worker);
  void keep(const Prepared& prepared);

  // These follow the last tile, in this order, and throw `corrupt` errors.
  // Each node is in one tile, segments are whole, and unused links lead to nodes.
  void check_nodes();
  // The pieces make up the path, each leads to the next, and `spans` has each in its tile. Safe from many threads.
  void check_path(PathId path, std::vector<format2::TileSpan> spans) const;

 private:
  std::span<const PathInfo> paths_;
  io::Path scratch_dir_;
  unpack::PathPieces pieces_;
  unpack::NodeList nodes_;
  io::ScratchStream far_ends_;  // the nodes that unused links lead to
};

}  // namespace pngr::check
