#include "unpack/node_list.h"

#include <queue>

#include "base/fail.h"

namespace pngr::unpack {
namespace {

// A tile's nodes, from the one in `node` on.
struct Cursor {
  ByteReader in;
  ListedNode node;

  bool advance() {
    if (in.done()) return false;
    node.id += in.varint();
    node.length = in.varint32();
    node.bases = in.short_text();
    node.name = in.short_text();
    const u64 place = node.name.empty() ? 1 : in.varint();
    node.offset = place >> 1;
    node.last = (place & 1) != 0;
    return true;
  }
};

void check_order(const ListedNode& before, const ListedNode& node) {
  if (node.id <= before.id) corrupt("node {} is in two tiles", node.id);
  const bool follows = node.id == before.id + 1 && node.name == before.name;
  if (before.last ? node.offset != 0 : !follows || node.offset != before.offset + before.length) {
    corrupt("node {} is out of place in its segment", node.id);
  }
}

}  // namespace

Buffer NodeList::pack(const NamedTile& tile, bool with_bases) {
  ByteWriter out;
  NodeId previous = 0;
  for (u32 node = 0; node < tile.nodes.size(); ++node) {
    out.varint(tile.nodes.ids[node] - previous);
    previous = tile.nodes.ids[node];
    out.varint(tile.nodes.length(node));
    out.short_text(with_bases ? tile.nodes.sequence(node) : "");
    const Segment* const segment = tile.segments.empty() ? nullptr : &tile.segments[node];
    if (segment != nullptr && segment->name.empty()) corrupt("node {} has no name", previous);
    out.short_text(segment != nullptr ? segment->name : "");
    if (segment != nullptr) out.varint((segment->offset << 1) | (segment->last ? 1 : 0));
  }
  return out.release();
}

void NodeList::add(Bytes packed) {
  tiles_.push_back({stream_.size(), packed.size()});
  stream_.append(packed);
}

void NodeList::for_each(const std::function<void(const ListedNode&)>& visit) {
  stream_.finish();
  const auto later = [](const Cursor& left, const Cursor& right) { return left.node.id > right.node.id; };
  std::priority_queue<Cursor, std::vector<Cursor>, decltype(later)> waiting;
  for (const ByteRange range : tiles_) {
    Cursor cursor{ByteReader(stream_.bytes().subspan(range.offset, range.length)), {}};
    if (cursor.advance()) waiting.push(cursor);
  }
  ListedNode before;
  while (!waiting.empty()) {
    Cursor cursor = waiting.top();
    waiting.pop();
    const NodeId next_elsewhere = waiting.empty() ? UINT64_MAX : waiting.top().node.id;
    bool more = true;
    for (; more && cursor.node.id <= next_elsewhere; more = cursor.advance()) {
      check_order(before, cursor.node);
      visit(cursor.node);
      before = cursor.node;
    }
    if (more) waiting.push(cursor);
  }
  if (!before.last) corrupt("the segment of node {} has no end", before.id);
}

}  // namespace pngr::unpack
