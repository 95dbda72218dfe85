// The nodes of all tiles, put in the order of their ids through scratch.
#pragma once
#include <functional>

#include "graph/tile.h"
#include "io/scratch.h"

namespace pngr::unpack {

// The views are valid as long as the list.
struct ListedNode {
  NodeId id = 0;
  u32 length = 0;
  std::string_view bases;  // empty unless the list keeps them
  std::string_view name;   // of its segment; empty if that is named by its id
  u64 offset = 0;          // these two as in Segment
  bool last = true;
};

class NodeList {
 public:
  explicit NodeList(const io::Path& scratch_dir) : stream_(scratch_dir) {}

  // What `add` takes. Thread-safe.
  [[nodiscard]] static Buffer pack(const NamedTile& tile, bool with_bases);
  void add(Bytes packed);

  // Call once, after the last `add`. A node that is in two tiles, and a segment whose nodes do not follow each other,
  // are `corrupt` errors.
  void for_each(const std::function<void(const ListedNode&)>& visit);

 private:
  io::ScratchStream stream_;
  std::vector<ByteRange> tiles_;
};

}  // namespace pngr::unpack
