#include "graph/tile_links.h"

namespace pngr {

std::vector<Link> links_of(const NamedTile& tile) {
  std::vector<Link> links = tile.unused_links;
  const auto add = [&](Link link, bool holds_from, bool holds_to) {
    if (link.from == kPathEnd || link.to == kPathEnd) return;
    if (link.is_canonical() ? holds_from : holds_to) links.push_back(link.canonical());
  };
  for (u32 record = 0; record < tile.records.size(); ++record) {
    for (u32 edge = tile.records.first_edge(record); edge < tile.records.first_edge(record + 1); ++edge) {
      add({tile.handle(record), tile.successors[edge]}, true, tile.successor_tiles[edge] == tile.id);
    }
  }
  for (const Inlet& inlet : tile.inlets) add({inlet.from, tile.handle(inlet.record)}, inlet.from_tile == tile.id, true);
  sort_unique(links);
  return links;
}

}  // namespace pngr
