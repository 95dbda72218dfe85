#include "format2/tile.h"

#include "base/fail.h"
#include "format2/tile_columns.h"

namespace pngr::format2 {
namespace {

// Column k of a list of numbers holds byte k of each, and is empty if all those are 0. High bytes compress well.
constexpr size_t kPathPlanes = 5;
constexpr size_t kOffsetPlanes = 6;
constexpr size_t kPieceColumns = kPathPlanes + kOffsetPlanes;

template <class Value>
void write_planes(std::span<const Piece> pieces, std::span<ByteWriter> planes, const Value& value) {
  u64 all_bits = 0;
  for (const Piece& piece : pieces) all_bits |= value(piece);
  if (all_bits >> (8 * planes.size()) != 0) fail(ErrorKind::limit, "a path is longer than 2^48 bases");
  for (size_t plane = 0; plane < planes.size(); ++plane) {
    if (((all_bits >> (8 * plane)) & 0xFF) == 0) continue;
    u8* at = planes[plane].extend(pieces.size());
    for (const Piece& piece : pieces) *at++ = static_cast<u8>(value(piece) >> (8 * plane));
  }
}

std::vector<u64> read_planes(Columns& in, size_t first, size_t planes, size_t count) {
  std::vector<u64> values(count);
  for (size_t plane = 0; plane < planes; ++plane) {
    if (in[first + plane].done()) continue;
    const Bytes bytes = in[first + plane].take(count);
    for (size_t i = 0; i < count; ++i) values[i] |= u64{bytes[i]} << (8 * plane);
  }
  return values;
}

void read_pieces(Bytes frame, u64 most, const TileRef& ref, NamedTile& tile) {
  Columns in(frame, kPieceColumns, most);
  size_t count = 0;
  for (const Inlet& inlet : tile.inlets) count += inlet.count;
  // Two pieces differ in path, direction or offset, so some column is as long as the list.
  size_t longest = 1;
  for (size_t column = 0; column < kPieceColumns; ++column) longest = std::max(longest, in[column].remaining());
  if (count > longest) corrupt("it names fewer than its {} pieces", count);

  const std::vector<u64> paths = read_planes(in, 0, kPathPlanes, count);
  const std::vector<u64> offsets = read_planes(in, kPathPlanes, kOffsetPlanes, count);
  in.expect_end();
  tile.pieces.resize(count);
  for (size_t i = 0; i < count; ++i) {
    const u64 path = ref.first_path + (paths[i] >> 1);
    if (path >= ref.end_path) corrupt("a piece is on path {}, which is not among the tile's", path);
    tile.pieces[i] = {static_cast<PathId>(path), (paths[i] & 1) != 0, offsets[i]};
  }
}

}  // namespace

Buffer encode_graph(const NamedTile& tile, int level) {
  thread_local GraphWriters columns;
  for (ByteWriter& column : columns) column.clear();
  const auto odd = std::ranges::find_if(tile.segments, [](const Segment& segment) { return segment.name.empty(); });
  if (odd != tile.segments.end()) corrupt("node {} has no name", tile.nodes.ids[odd - tile.segments.begin()]);
  write_nodes(tile.nodes, columns);
  write_segments(tile, columns);
  write_records(tile, columns);
  return pack_columns(columns, level);
}

StoredTile encode_tile(Bytes graph, std::span<const Piece> pieces) {
  TileRef ref;
  if (!pieces.empty()) {
    const auto [lowest, highest] = std::ranges::minmax(pieces, {}, &Piece::path);
    ref.first_path = lowest.path;
    ref.end_path = highest.path + 1;
  }
  std::array<ByteWriter, kPieceColumns> columns;
  write_planes(pieces, std::span(columns).first(kPathPlanes),
               [&](const Piece& piece) { return (u64{piece.path - ref.first_path} << 1) | (piece.reverse ? 1 : 0); });
  write_planes(pieces, std::span(columns).last(kOffsetPlanes), [](const Piece& piece) { return piece.offset; });
  const Buffer names = pack_columns(columns, 1);

  ByteWriter out;
  out.varint(graph.size());
  out.raw(graph);
  out.raw(names);
  ref.range.length = out.size();
  ref.check = check_of(out.bytes());
  return {out.release(), ref};
}

NamedTile decode_tile(Bytes stored, const TileRef& ref, u64 most) {
  format::verify_check(stored, ref.check);
  ByteReader frames(stored);
  const Bytes graph = frames.take(frames.varint());
  Columns in(graph, kGraphColumnCount, most);
  NamedTile tile;
  tile.id = ref.id;
  read_nodes(in, ref.node_shift, tile.nodes);
  read_segments(in, tile);
  read_records(in, tile);
  in.expect_end();
  read_pieces(frames.rest(), most, ref, tile);
  return tile;
}

}  // namespace pngr::format2
