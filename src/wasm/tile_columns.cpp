#include "wasm/tile_columns.h"

#include "wasm/regions.h"

namespace pngr::wasm {
namespace {

void write_nodes(Reply& reply, const NodeTable& nodes) {
  reply.json().key("nodes").begin_object();
  reply.column("ids", nodes.ids);
  reply.column("sequenceOffsets", nodes.starts);
  reply.bytes("sequenceBytes", as_bytes(nodes.bases));
  reply.json().end_object();
}

void write_links(Reply& reply, std::string_view name, std::span<const Link> links) {
  reply.json().key(name).begin_object();
  for (const auto& [end, member] : {std::pair("from", &Link::from), std::pair("to", &Link::to)}) {
    std::vector<Handle> handles(links.size());
    std::ranges::transform(links, handles.begin(), std::identity(), member);
    reply.column(end, std::move(handles));
  }
  reply.json().end_object();
}

void write_steps(Reply& reply, const format1::RegionTile& tile) {
  reply.column("traversalOffsets", tile.traversals.starts);
  reply.column("orientedNodes", format1::handles_at(tile.nodes, tile.traversals.steps));
  reply.column("weights", std::vector<u64>(tile.traversals.weights.begin(), tile.traversals.weights.end()));
}

}  // namespace

void write_tile_place(JsonWriter& json, const format1::RegionTile& tile) {
  const auto haplotype = static_cast<u32>(tile.head.haplotype);
  write_reference_field(json, tile.head.sample, tile.head.contig, tile.reference_bases, haplotype);
  json.field("coreStart", tile.head.core.start).field("coreEnd", tile.head.core.end);
}

void write_tile(Reply& reply, const format1::RegionTile& tile, std::optional<TileId> id) {
  JsonWriter& json = reply.json().key("tile").begin_object().field("semantics", format1::kSemanticsName);
  write_tile_place(json, tile);
  write_nodes(reply, tile.nodes);
  write_links(reply, "topology", tile.links);
  reply.column("referenceTraversal", format1::handles_at(tile.nodes, tile.reference));
  json.key("haplotypes").begin_object().field("kind", "weighted-traversals");
  write_steps(reply, tile);
  json.end_object().key("provenance").begin_object();
  reply.bigint("archiveOffset", tile.stored.range.offset);
  json.field("compressedBytes", tile.stored.range.length).field("uncompressedBytes", tile.stored.decoded_length);
  json.field("codec", id ? "zstd" : format::codec_name(tile.stored.codec));
  if (id) json.field("tileId", *id);
  json.end_object().end_object();
}

void write_graph(Reply& reply, const format1::RegionGraph& graph, const format1::Query& query) {
  JsonWriter& json = reply.json().key("graph").begin_object();
  write_reference_field(json, query.sample, query.contig, query.bases);
  write_nodes(reply, graph.nodes);
  write_links(reply, "edges", graph.links);
  std::vector<format1::Side> sides(graph.reference.size());
  std::ranges::transform(graph.reference, sides.begin(), &format1::ReferenceStep::side);
  reply.column("referenceTraversal", format1::handles_at(graph.nodes, sides));
  json.end_object();
}

void write_groups(Reply& reply, const format1::RegionTile& tile, std::span<const format1::Group> groups) {
  Buffer digests;
  Buffer reversed;
  std::vector<u64> path_counts;
  std::vector<u64> paths;
  std::vector<u64> multiplicities;
  std::vector<u32> starts{0};
  for (const format1::Group& group : groups) {
    digests.insert(digests.end(), group.digest.begin(), group.digest.end());
    path_counts.push_back(group.path_count());
    for (const format1::Member& member : group.members) {
      paths.push_back(member.path);
      multiplicities.push_back(member.multiplicity);
      reversed.push_back(member.reverse ? 1 : 0);
    }
    starts.push_back(static_cast<u32>(paths.size()));
  }
  reply.json().key("groups").begin_object();
  write_steps(reply, tile);
  reply.column("digests", std::move(digests));
  reply.column("uniquePathCounts", std::move(path_counts));
  reply.column("memberOffsets", std::move(starts));
  reply.column("pathIds", std::move(paths));
  reply.column("multiplicities", std::move(multiplicities));
  reply.column("reversed", std::move(reversed));
  reply.json().end_object();
}

}  // namespace pngr::wasm
