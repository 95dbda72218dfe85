// A format 1 tile made straight from the source, one step at a time and without the walk kernel, for `verify`.
#pragma once
#include "source/neighbourhood.h"

namespace pngr::check {

// The nodes, and the links that start at them as a payload lists them.
struct PlainGraph {
  NodeTable nodes;
  std::vector<Link> links;
};

[[nodiscard]] PlainGraph plain_graph(std::span<const format1::NodeRow> rows);

// Keeps its working memory between calls, so use one for each thread. Both graphs must outlive it.
class PlainTiler {
 public:
  PlainTiler(const source::Source& graph, const source::PackedGraph& packed) : neighbourhood_(graph, packed) {}

  // Leaves `stored` and `reference_bases` empty.
  [[nodiscard]] format1::RegionTile tile(const source::MeasuredPath& path, Interval core);

 private:
  // One visit to a side, and the number of the visit that follows it in the tile.
  struct Visit {
    format1::Side side;
    u32 next;
  };

  void number_visits(std::span<const format1::NodeRow> rows);
  void link_visits(const NodeTable& nodes, format1::Side side, Bytes record);

  source::Neighbourhood neighbourhood_;
  std::vector<u32> first_visit_;  // of each side, and one more
  std::vector<Visit> visits_;
  std::vector<u8> has_predecessor_;
};

}  // namespace pngr::check
