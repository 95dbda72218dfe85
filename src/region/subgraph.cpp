#include "region/subgraph.h"

#include "base/fail.h"
#include "base/number_text.h"
#include "graph/tile_links.h"
#include "region/spans.h"

namespace pngr::region {
namespace {

std::string segment_name(const WalkedTile& tile, u32 node) {
  std::string name;
  append_segment_name(name, tile, node);
  return name;
}

// Calls `visit(link, from, to)` for the tile's links from used nodes, with both nodes' places. `to` may be elsewhere.
template <class Visit>
void for_each_link(const WalkedTile& tile, const std::vector<bool>& used, const Visit& visit) {
  u32 near = 0;
  for (const Link link : links_of(tile)) {
    const std::optional<u32> from = tile.nodes.find(node_of(link.from), near);
    if (!from) corrupt("tile {} has a link from node {}, which it does not hold", tile.id, node_of(link.from));
    near = *from;
    if (used[near]) visit(link, near, tile.nodes.find(node_of(link.to), near));
  }
}

}  // namespace

void append_segment_name(std::string& out, const WalkedTile& tile, u32 node) {
  if (tile.segments.empty()) return append_number(out, tile.nodes.ids[node]);
  const Segment& segment = tile.segments[node];
  out += segment.name;
  if (!segment.whole()) out += text(":{}-{}", segment.offset, segment.offset + tile.nodes.length(node));
}

Subgraph::Subgraph(reader::Format2Reader& reader, const Passes& found)
    : found_(&found), node_tiles_(reader), link_tiles_(reader) {
  visits_.reserve(found.legs.size());
  for (u32 pass = 0; pass < found.passes.size(); ++pass) {
    for (u32 leg = found.passes[pass].first_leg; leg < found.passes[pass].end_leg; ++leg) {
      visits_.push_back({found.legs[leg].tile, pass, leg});
    }
  }
  std::ranges::stable_sort(visits_, {}, &Visit::tile);
  node_tiles_.add(tiles_of(found));
  link_tiles_.add(node_tiles_.ids());
}

std::vector<bool> Subgraph::used_nodes(const WalkedTile& tile) {
  std::vector<u32> reach(tile.records.size());  // of the longest slice that begins at each place
  SliceCursor cursor;
  for (; visit_ < visits_.size() && visits_[visit_].tile == tile.id; ++visit_) {
    const Pass& pass = found_->passes[visits_[visit_].pass];
    const Leg& leg = found_->legs[visits_[visit_].leg];
    const Interval wanted = piece_offsets(tile, leg, found_->offsets(pass, pass.bases));
    cursor.for_each(tile, leg.piece, wanted, [&](Slice slice, u64 offset) {
      slice = cut_slice(tile, slice, offset, wanted);
      reach[slice.begin] = std::max(reach[slice.begin], slice.end);
    });
  }
  std::vector<bool> used(tile.nodes.size());
  for (u32 place = 0, reached = 0; place < reach.size(); ++place) {
    reached = std::max(reached, reach[place]);
    used[tile.node(tile.walks.spine[place])] = place < reached;
  }
  return used;
}

bool Subgraph::next_nodes(const VisitNode& visit) {
  const auto tile = node_tiles_.next();
  if (!tile) return false;
  const std::vector<bool>& used = used_[tile->id] = used_nodes(*tile);
  for (u32 node = 0; node < used.size(); ++node) {
    if (used[node]) visit(*tile, node);
  }
  for_each_link(*tile, used, [&](Link link, u32 from, std::optional<u32> to) {
    if (!to) outward_.emplace(node_of(link.to), Outward{link, segment_name(*tile, from)});
  });
  return true;
}

bool Subgraph::next_links(const VisitLink& visit) {
  const auto tile = link_tiles_.next();
  if (!tile) return false;
  const std::vector<bool>& used = used_.at(tile->id);
  for (u32 node = 0; node < used.size(); ++node) {
    if (!used[node]) continue;
    for (auto [inward, end] = outward_.equal_range(tile->nodes.ids[node]); inward != end; ++inward) {
      visit(inward->second.link, inward->second.from_name, segment_name(*tile, node));
    }
  }
  for_each_link(*tile, used, [&](Link link, u32 from, std::optional<u32> to) {
    if (to && used[*to]) visit(link, segment_name(*tile, from), segment_name(*tile, *to));
  });
  return true;
}

}  // namespace pngr::region
