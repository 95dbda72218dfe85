// Versions, payloads and hashes of what JavaScript holds, with no archive.
#include "format/locator.h"
#include "format1/hashes.h"
#include "reader/archive_format.h"
#include "wasm/tile_columns.h"
#include "wasm/tile_query.h"

namespace pngr::wasm {
namespace {

void require(bool holds, std::string_view what) {
  if (!holds) fail(ErrorKind::usage, "{}", what);
}

std::vector<u32> read_offsets(const Arguments& arguments, std::string_view name, size_t count, size_t total) {
  std::vector<u32> offsets = arguments.column<u32>(name);
  require(offsets.size() == count + 1 && std::ranges::is_sorted(offsets) && offsets.back() <= total,
          text("{} does not fit the other columns", name));
  return offsets;
}

std::vector<format1::Side> read_sides(const NodeTable& nodes, std::span<const Handle> handles) {
  std::vector<format1::Side> sides;
  sides.reserve(handles.size());
  for (const Handle handle : handles) {
    const std::optional<u32> node = nodes.find(node_of(handle));
    require(node.has_value(), "a traversal steps on a node that is not in the table");
    sides.push_back((2 * node.value_or(0)) + (is_reverse(handle) ? 1 : 0));
  }
  return sides;
}

void graph_hash(Call& /*call*/, const Arguments& arguments, Reply& reply) {
  format1::RegionGraph graph{{.ids = arguments.column<NodeId>("ids"), .bases = arguments.text("sequenceBytes")}};
  graph.nodes.starts = read_offsets(arguments, "sequenceOffsets", graph.nodes.ids.size(), graph.nodes.bases.size());
  const std::vector<Handle> from = arguments.column<Handle>("from");
  const std::vector<Handle> to = arguments.column<Handle>("to");
  require(from.size() == to.size(), "from and to differ in length");
  for (size_t link = 0; link < from.size(); ++link) graph.links.push_back({from[link], to[link]});
  for (const format1::Side side : read_sides(graph.nodes, arguments.column<Handle>("referenceTraversal"))) {
    graph.reference.push_back({0, side});
  }
  reply.json().field("hash", hex(format1::graph_hash(graph, read_query(arguments))));
}

void tile_hash(Call& /*call*/, const Arguments& arguments, Reply& reply) {
  const format1::Query core = read_query(arguments);
  format1::RegionTile tile{.head = {core.sample, core.contig, core.bases}, .nodes = {arguments.column<NodeId>("ids")}};
  const std::vector<u64> weights = arguments.column<u64>("weights");
  format1::Traversals& traversals = tile.traversals;
  traversals.steps = read_sides(tile.nodes, arguments.column<Handle>("orientedNodes"));
  traversals.starts = read_offsets(arguments, "traversalOffsets", weights.size(), traversals.steps.size());
  traversals.weights.assign(weights.begin(), weights.end());
  reply.json().field("hash", hex(format1::tile_hash(tile)));
}

void decode_payload(Call& /*call*/, const Arguments& arguments, Reply& reply) {
  const Bytes bytes = arguments.bytes("bytes");
  format1::RegionTile tile = format1::decode_region_tile(bytes);
  tile.stored = {{0, bytes.size()}, bytes.size()};
  write_tile(reply, tile, {});
}

void payload_version(Call& /*call*/, const Arguments& arguments, Reply& reply) {
  ByteReader reader(arguments.bytes("bytes"));
  format::read_tag(reader, format1::kPayloadMagic);
  reply.json().field("version", 1);
}

void archive_version(Call& /*call*/, const Arguments& arguments, Reply& reply) {
  reply.json().field("version", reader::format_of(as_text(arguments.bytes("bytes"))));
}

const Operation kGraphHash("graphHash", graph_hash);
const Operation kTileHash("tileHash", tile_hash);
const Operation kDecodePayload("decodePayload", decode_payload);
const Operation kPayloadVersion("payloadVersion", payload_version);
const Operation kArchiveVersion("archiveVersion", archive_version);

}  // namespace
}  // namespace pngr::wasm
