// A region's plan, tiles, graph and members. Each tile is a reply of its own, and the last reply has the rest.
#include <set>

#include "format1/hashes.h"
#include "reader/archive_format.h"
#include "reader/format1_reader.h"
#include "wasm/paths.h"
#include "wasm/regions.h"
#include "wasm/tile_columns.h"
#include "wasm/tile_query.h"

namespace pngr::wasm {
namespace {

struct Cursor {
  std::unique_ptr<TileQuery> tiles;
  size_t next = 0;
  u64 traversals = 0;
  std::set<u64> paths;
};

Cursor& cursor_of(Call& call, const Arguments& arguments, Tiles tiles) {
  return call.state<Cursor>([&] {
    const bool is_format1 = reader::archive_format(call.session()) == 1;
    return Cursor{is_format1 ? format1_tiles(call, arguments, tiles) : format2_tiles(call, arguments)};
  });
}

void query(Call& call, const Arguments& arguments, Reply& reply) {
  // A trace has the graph's hash, even where only the tiles are asked for.
  const bool has_graph = !arguments.flag("tilesOnly") || arguments.flag("trace");
  Cursor& cursor = cursor_of(call, arguments, has_graph ? Tiles::kept : Tiles::passing);
  if (cursor.next < cursor.tiles->size()) {
    const auto tile = cursor.tiles->tile(cursor.next);
    write_tile(reply, *tile, cursor.tiles->tile_id(cursor.next++));
    cursor.traversals += tile->traversals.size();
    call.more();
    return;
  }
  if (!has_graph) return;
  const double start = store().now_ms();
  const format1::RegionGraph graph = cursor.tiles->graph();
  const double merge_ms = store().now_ms() - start;
  write_graph(reply, graph, read_query(arguments));
  if (!arguments.flag("trace")) return;
  JsonWriter& json = reply.json().key("facts").begin_object();
  json.field("canonicalHash", hex(graph_hash(graph, read_query(arguments)))).milliseconds("mergeMs", merge_ms);
  json.field("selectedChunks", cursor.next).field("selectedNodes", graph.nodes.size());
  json.field("selectedTraversals", cursor.traversals).end_object();
  write_trace(call, arguments, reply);
}

void memberships(Call& call, const Arguments& arguments, Reply& reply) {
  Cursor& cursor = cursor_of(call, arguments, Tiles::passing);
  if (cursor.next < cursor.tiles->size()) {
    const std::vector<format1::Group> groups = cursor.tiles->groups(cursor.next);
    const auto tile = cursor.tiles->tile(cursor.next++);
    for (const format1::Group& group : groups) {
      for (const format1::Member& member : group.members) cursor.paths.insert(member.path);
    }
    write_tile_place(reply.json().key("tile").begin_object(), *tile);
    write_groups(reply, *tile, groups);
    reply.json().end_object();
    call.more();
    return;
  }
  const std::vector<u64> ids(cursor.paths.begin(), cursor.paths.end());
  if (arguments.flag("withPaths")) write_paths_by_id(call, ids, reply);
  reply.column("pathIds", ids);
  write_trace(call, arguments, reply);
}

std::vector<format1::Entry> planned_entries(Call& call, const Arguments& arguments) {
  std::vector<format1::Entry> entries;
  if (reader::archive_format(call.session()) == 1) {
    for (const auto& tile : reader::Format1Reader(call.session()).plan(read_query(arguments)))
      entries.push_back(tile.entry);
    return entries;
  }
  const region::Region region = read_region(call, arguments);
  reader::Format2Reader reader(call.session());
  std::set<TileId> seen;
  for (const auto& spans : reader.locate(region.covered(region::widened(region.bases, read_context(arguments))))) {
    for (const auto& [bases, id] : spans) {
      const ByteRange range = reader.tile_ref(id).range;
      if (seen.insert(id).second)
        entries.push_back({bases, {{reader.root().data_offset + range.offset, range.length}}});
    }
  }
  return entries;
}

void plan_region(Call& call, const Arguments& arguments, Reply& reply) {
  const std::vector<format1::Entry> entries = planned_entries(call, arguments);
  u64 stored = 0;
  u64 decoded = 0;
  JsonWriter& json = reply.json().field("selectedChunks", entries.size()).key("ranges").begin_array();
  for (const auto& [core, payload] : entries) {
    json.begin_object().field("coreStart", core.start).field("coreEnd", core.end);
    reply.bigint("offset", payload.range.offset);
    reply.bigint("compressedBytes", payload.range.length);
    reply.bigint("decodedBytes", payload.decoded_length);
    json.end_object();
    stored += payload.range.length;
    decoded += payload.decoded_length;
  }
  json.end_array();
  reply.bigint("compressedBytes", stored);
  reply.bigint("decodedBytes", decoded);
}

const Operation kQuery("query", query);
const Operation kMemberships("memberships", memberships);
const Operation kPlanRegion("planRegion", plan_region);

}  // namespace

format1::Query read_query(const Arguments& arguments) {
  return {arguments.text("sample"), arguments.text("contig"), read_bases(arguments),
          static_cast<u32>(std::min<u64>(read_context(arguments), UINT32_MAX))};
}

}  // namespace pngr::wasm
