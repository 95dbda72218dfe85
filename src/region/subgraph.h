// A region's graph: the nodes of its passes, and every link among them.
#pragma once
#include <functional>

#include "region/passes.h"
#include "region/tile_queue.h"

namespace pngr::region {

// The input's name for a node: its segment's, or `NAME:START-END` for a piece of a long segment.
void append_segment_name(std::string& out, const WalkedTile& tile, u32 node);

// Lists nodes and then links, a tile at a time. The reader and the passes must outlive it.
class Subgraph {
 public:
  using VisitNode = std::function<void(const WalkedTile& tile, u32 node)>;
  using VisitLink = std::function<void(Link link, std::string_view from_name, std::string_view to_name)>;

  Subgraph(reader::Format2Reader& reader, const Passes& found);

  // Each is a step in the sense of session.h, and returns false once nothing is left. Finish the nodes first.
  bool next_nodes(const VisitNode& visit);
  bool next_links(const VisitLink& visit);

 private:
  struct Visit {
    TileId tile;
    u32 pass;
    u32 leg;
  };
  // A link from a node of the region into another tile, which may or may not hold a node of the region there.
  struct Outward {
    Link link;
    std::string from_name;
  };

  [[nodiscard]] std::vector<bool> used_nodes(const WalkedTile& tile);

  const Passes* found_;
  std::vector<Visit> visits_;  // by tile
  size_t visit_ = 0;
  TileQueue node_tiles_;
  TileQueue link_tiles_;
  std::map<TileId, std::vector<bool>> used_;
  std::multimap<NodeId, Outward> outward_;  // by the node that they lead to
};

}  // namespace pngr::region
