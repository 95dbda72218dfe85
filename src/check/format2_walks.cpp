#include "check/format2_walks.h"

#include "base/fail.h"

namespace pngr::check {
namespace {

using format2::TileSpan;

// Where a piece begins or ends, read in the direction of its path.
struct Joint {
  Link link;
  TileId far_tile = 0;

  [[nodiscard]] Joint mirrored() const noexcept {
    return {{pngr::mirrored(link.to), pngr::mirrored(link.from)}, far_tile};
  }
  void write(ByteWriter& out) const {
    out.varint(link.from);
    out.delta(link.to, link.from);
    out.varint(far_tile);
  }
  static Joint read(ByteReader& in) {
    const Handle from = in.varint();
    return {{from, in.delta(from)}, in.varint32()};
  }
};

// A port stands for a handle that is not stored in this tile, and its tile is this one exactly if its node is here.
void check_port(const NamedTile& tile, Handle far, TileId far_tile) {
  if (far == kPathEnd) return;
  const std::optional<u32> node = tile.nodes.find(node_of(far));
  if (node ? far_tile != tile.id || tile.handle(*node) == far : far_tile == tile.id) {
    corrupt("it misplaces node {}, to which it has a link", node_of(far));
  }
}

// Ordered by tile, with those of one tile joined where they touch.
void join_spans(std::vector<TileSpan>& spans) {
  std::ranges::sort(spans, {}, [](const TileSpan& span) { return std::pair(span.tile, span.bases.start); });
  size_t kept = 0;
  for (const TileSpan& span : spans) {
    if (kept != 0 && spans[kept - 1].tile == span.tile && spans[kept - 1].bases.end >= span.bases.start) {
      spans[kept - 1].bases.end = std::max(spans[kept - 1].bases.end, span.bases.end);
    } else {
      spans[kept++] = span;
    }
  }
  spans.resize(kept);
}

bool covers(std::span<const TileSpan> joined, TileId tile, Interval bases) {
  const auto found = std::ranges::lower_bound(joined, std::pair(tile, bases.end), {}, [](const TileSpan& span) {
    return std::pair(span.tile, span.bases.end);
  });
  return found != joined.end() && found->tile == tile && found->bases.start <= bases.start;
}

}  // namespace

WalkCheck::WalkCheck(std::span<const PathInfo> paths, const unpack::Resources& resources)
    : paths_(paths),
      scratch_dir_(resources.scratch()),
      pieces_(paths, scratch_dir_, resources.threads),
      nodes_(scratch_dir_),
      far_ends_(scratch_dir_) {}

WalkCheck::Prepared WalkCheck::prepare(const WalkedTile& tile, unsigned worker) {
  for (const Inlet& inlet : tile.inlets) check_port(tile, inlet.from, inlet.from_tile);
  for (size_t edge = 0; edge < tile.successors.size(); ++edge) {
    if (tile.records.edges[edge].target != Records::kOutside) continue;
    check_port(tile, tile.successors[edge], tile.successor_tiles[edge]);
  }
  ByteWriter note;
  for (u32 piece = 0; piece < tile.pieces.size(); ++piece) {
    const Inlet& inlet = tile.inlets[tile.piece_inlets[piece]];
    const u32 edge = tile.walks.exits[piece].edge;
    const u32 last = tile.walks.spine[tile.walks.slices_of(piece).back().end - 1];
    const Joint entry{{inlet.from, tile.handle(inlet.record)}, inlet.from_tile};
    const Joint exit{{tile.handle(last), tile.successors[edge]}, tile.successor_tiles[edge]};
    note.clear();
    (tile.pieces[piece].reverse ? exit.mirrored() : entry).write(note);
    (tile.pieces[piece].reverse ? entry.mirrored() : exit).write(note);
    pieces_.add(tile, piece, note.bytes(), worker);
  }
  return {unpack::NodeList::pack(tile, false), tile.unused_links};
}

void WalkCheck::keep(const Prepared& prepared) {
  nodes_.add(prepared.nodes);
  for (const Link link : prepared.unused_links) far_ends_.push(node_of(link.to));
}

void WalkCheck::check_nodes() {
  pieces_.finish();
  far_ends_.finish();
  io::ScratchStream ids(scratch_dir_);
  nodes_.for_each([&](const unpack::ListedNode& node) {
    if (far_ends_.size() != 0) ids.push(node.id);
  });
  ids.finish();
  for (const NodeId node : far_ends_.items<NodeId>()) {
    if (!std::ranges::binary_search(ids.items<NodeId>(), node))
      corrupt("a link leads to node {}, which no tile holds", node);
  }
}

void WalkCheck::check_path(PathId path, std::vector<TileSpan> spans) const {
  const PathInfo& info = paths_[path];
  join_spans(spans);
  Joint exit;
  TileId last_tile = 0;
  pieces_.for_each(path, [&](TileId tile, Interval bases, ByteReader note) {
    const Joint entry = Joint::read(note);
    const bool joined = bases.start == 0
                            ? entry.link.from == kPathEnd
                            : entry.link == exit.link && entry.far_tile == last_tile && exit.far_tile == tile;
    if (!joined) {
      corrupt("path {} enters tile {} at {} by another link than it came by", info.name(), tile,
              info.start + bases.start);
    }
    if (!covers(spans, tile, bases)) {
      corrupt("the index does not say that path {} is in tile {} at {}", info.name(), tile, info.start + bases.start);
    }
    exit = Joint::read(note);
    last_tile = tile;
  });
  if (exit.link.to != kPathEnd) corrupt("path {} goes on past its end, from tile {}", info.name(), last_tile);
}

}  // namespace pngr::check
