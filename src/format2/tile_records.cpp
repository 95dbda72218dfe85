// Records, inlets and unused links. Whatever the rest implies is left out: first indexes, most counts, each record's
// last run, and the ranks of a record with two edges.
#include "base/fail.h"
#include "format2/tile.h"
#include "format2/tile_columns.h"

namespace pngr::format2 {
namespace {

// A shape byte. Bit i of the low six says that an edge leads i + 1 records on.
constexpr u32 kShapeReach = 6;
constexpr u8 kShapeEdges = 0x3F;
constexpr u8 kShapeTurns = 0x40;  // the record's direction differs from that of the one before
constexpr u8 kShapeWide = 0x80;   // the edges and the count are in kWideShapes

// The far end of an inlet, or of an edge that ends a piece.
struct Port {
  Handle handle;
  TileId tile;
};

void write_port(ByteWriter& out, Port far, Port near) {
  if (far.handle == kPathEnd) return out.byte(0);
  out.varint(1 + zigzag(static_cast<i64>(far.tile) - near.tile));
  out.delta(far.handle, near.handle);
}

Port read_port(ByteReader& in, Port near) {
  const u64 code = in.varint();
  if (code == 0) return {kPathEnd, near.tile};
  const u64 tile = near.tile + unzigzag(code - 1);
  const Handle handle = in.delta(near.handle);
  if (tile >= UINT32_MAX || node_of(handle) == 0) corrupt("a link leads to node {} in tile {}", node_of(handle), tile);
  return {handle, static_cast<TileId>(tile)};
}

// The occurrences of each record that its inlets hold.
std::vector<u64> inlet_counts(const NamedTile& tile) {
  std::vector<u64> counts(tile.nodes.size());
  for (const Inlet& inlet : tile.inlets) counts[inlet.record] += inlet.count;
  return counts;
}

void add_arrivals(const Records& records, u32 record, std::vector<u64>& known) {
  for (const Records::Edge& edge : records.edges_of(record)) {
    if (edge.target != Records::kOutside) known[edge.target] += edge.count;
  }
}

// Calls `land(edge number, first index)` for each local edge. Edges fill their targets in the order of their records,
// around the inlets, and must fill them exactly.
template <class Land>
void imply_first_indexes(const NamedTile& tile, const Land& land) {
  const Records& records = tile.records;
  struct Fill {
    u64 filled = 0;
    size_t inlet = SIZE_MAX;  // the next that has not been passed
  };
  std::vector<Fill> fills(records.size());
  for (size_t inlet = tile.inlets.size(); inlet-- > 0;) fills[tile.inlets[inlet].record].inlet = inlet;
  const auto pass_inlets = [&](u32 record) {
    Fill& fill = fills[record];
    for (; fill.inlet < tile.inlets.size() && tile.inlets[fill.inlet].record == record; ++fill.inlet) {
      const Inlet& inlet = tile.inlets[fill.inlet];
      if (inlet.first_index != fill.filled) return false;
      fill.filled += inlet.count;
    }
    return true;
  };
  for (u32 number = 0; number < records.edges.size(); ++number) {
    const Records::Edge& edge = records.edges[number];
    if (edge.target == Records::kOutside) continue;
    pass_inlets(edge.target);
    land(number, static_cast<u32>(fills[edge.target].filled));
    fills[edge.target].filled += edge.count;
  }
  for (u32 record = 0; record < records.size(); ++record) {
    if (!pass_inlets(record) || fills[record].filled != records.count(record)) {
      corrupt("the visits of node {} do not match those that lead to it", tile.nodes.ids[record]);
    }
  }
}

void write_inlets(const NamedTile& tile, GraphWriters& out) {
  Inlet previous;
  for (const Inlet& inlet : tile.inlets) {
    out[kInlets].varint(inlet.record - previous.record);
    out[kInlets].varint(inlet.first_index -
                        (inlet.record == previous.record ? previous.first_index + previous.count : 0));
    out[kInlets].varint(inlet.count - 1);
    previous = inlet;
  }
}

void read_inlets(ByteReader& in, NamedTile& tile) {
  for (Inlet inlet; !in.done(); tile.inlets.push_back(inlet)) {
    const u32 step = in.varint32(kMaxTileNodes);
    inlet.record += step;
    inlet.first_index = in.varint32(kMaxTileVisits) + (step == 0 ? inlet.first_index + inlet.count : 0);
    inlet.count = in.varint32(kMaxTileVisits) + 1;
    if (inlet.record >= tile.nodes.size() || inlet.first_index > kMaxTileVisits) corrupt("an inlet has no node");
  }
}

void write_shape(const NamedTile& tile, u32 record, u64 unknown, GraphWriters& out) {
  const auto edges = tile.records.edges_of(record);
  const u8 turns = tile.reverse(record) != (record != 0 && tile.reverse(record - 1)) ? kShapeTurns : 0;
  u32 near = 0;
  for (const Records::Edge& edge : edges) {
    const u32 ahead = edge.target - record - 1;
    near |= edge.target != Records::kOutside && ahead < kShapeReach ? 1U << ahead : kShapeWide;
  }
  if (unknown == 0 && near < kShapeWide) return out[kShapes].byte(static_cast<u8>(turns | near));

  out[kShapes].byte(turns | kShapeWide);
  out[kWideShapes].varint(unknown);
  out[kWideShapes].varint(edges.size());
  for (u32 edge = tile.records.first_edge(record); edge < tile.records.first_edge(record + 1); ++edge) {
    const u32 target = tile.records.edges[edge].target;
    out[kWideShapes].varint(target == Records::kOutside ? 0 : 1 + zigzag(i64{target} - record));
    if (target != Records::kOutside) continue;
    write_port(out[kPorts], {tile.successors[edge], tile.successor_tiles[edge]}, {tile.handle(record), tile.id});
  }
}

// Adds the edges of the open record, and returns how many of its occurrences come from itself or from later records.
u64 read_edges(Columns& in, u8 shape, NamedTile& tile) {
  const u32 record = tile.records.size();
  const auto add = [&](u32 target, Port far) {
    tile.records.add_edge(target, 0);
    tile.successors.push_back(far.handle);
    tile.successor_tiles.push_back(far.tile);
  };
  const auto add_local = [&](u64 target) {
    if (target >= tile.nodes.size()) corrupt("a link leads past the last node");
    add(static_cast<u32>(target), {tile.handle(static_cast<u32>(target)), tile.id});
  };
  if ((shape & kShapeWide) == 0) {
    for (u32 near = shape & kShapeEdges; near != 0; near &= near - 1) add_local(record + 1 + std::countr_zero(near));
    return 0;
  }
  ByteReader& wide = in[kWideShapes];
  const u64 unknown = wide.varint32();
  for (size_t sigma = wide.fitting(wide.varint()), rank = 0; rank < sigma; ++rank) {
    if (const u64 code = wide.varint(); code != 0) {
      add_local(record + unzigzag(code - 1));
    } else {
      add(Records::kOutside, read_port(in[kPorts], {tile.handle(record), tile.id}));
    }
    if (rank != 0 && tile.successors.end()[-2] >= tile.successors.back()) corrupt("a node's links do not ascend");
  }
  return unknown;
}

// Runs of the busiest edge are long and the others short, so they go to different columns.
void write_runs(const Records& records, u32 record, GraphWriters& out) {
  const auto edges = records.edges_of(record);
  if (edges.size() < 2) return;
  const auto runs = records.runs_of(record);
  const u32 first_edge = records.first_edge(record);
  const auto major = static_cast<u32>(std::ranges::max_element(edges, {}, &Records::Edge::count) - edges.begin());
  if (edges.size() == 2) {
    out[kRunCounts].varint(((runs.size() - 2) << 2) | (major << 1) | (runs[0].edge - first_edge));
  } else {
    out[kRunCounts].varint(runs.size() - edges.size());
    out[kRanks].varint(major);
    for (const Records::Run& run : runs) out[kRanks].varint(run.edge - first_edge);
  }
  u32 begin = 0;
  for (const Records::Run& run : runs.first(runs.size() - 1)) {
    const u32 more = run.end - begin - 1;
    begin = run.end;
    if (run.edge - first_edge != major) {
      out[kMinorRuns].varint(more);
      continue;
    }
    out[kMajorRuns].byte(static_cast<u8>(more < 0x80 ? more : more | 0x80));
    if (more >= 0x80) out[kMajorRunsHigh].varint((more >> 7) - 1);
  }
}

u64 read_run_length(Columns& in, bool major) {
  if (!major) return u64{in[kMinorRuns].varint32()} + 1;
  const u64 low = in[kMajorRuns].byte();
  return 1 + low + (low < 0x80 ? 0 : u64{in[kMajorRunsHigh].varint32()} << 7);
}

void read_runs(Columns& in, u32 sigma, u64 count, Records& records) {
  if ((sigma == 0) != (count == 0)) corrupt("a node has {} visits and {} links", count, sigma);
  if (sigma == 1) records.add_run(0, count);
  if (sigma < 2) return;
  const u32 code = in[kRunCounts].varint32();
  const bool two = sigma == 2;
  const u32 major = two ? (code >> 1) & 1 : in[kRanks].varint32(sigma - 1);
  u32 rank = code & 1;
  for (u64 left = u64{sigma} + (two ? code >> 2 : code); left != 0; --left, rank ^= 1) {
    if (!two) rank = in[kRanks].varint32(sigma - 1);
    const u64 length = left == 1 ? count : read_run_length(in, rank == major);
    if (left != 1 && length >= count) corrupt("a node's runs are longer than its visits");
    records.add_run(rank, length);
    count -= length;
  }
}

void write_unused_links(const NamedTile& tile, ByteWriter& out) {
  Handle previous = 2 * tile.nodes.ids[0];
  for (const Link link : tile.unused_links) {
    out.varint(link.from - previous);
    out.delta(link.to, link.from);
    previous = link.from;
  }
}

void read_unused_links(ByteReader& in, NamedTile& tile) {
  for (Link link{2 * tile.nodes.ids[0], 0}; !in.done(); tile.unused_links.push_back(link)) {
    const Link previous = link;
    link.from += in.varint();
    link.to = in.delta(link.from);
    if (link <= previous || !link.is_canonical() || !tile.nodes.find(node_of(link.from))) {
      corrupt("a link that no path takes is out of place");
    }
  }
}

}  // namespace

void write_records(const NamedTile& tile, GraphWriters& out) {
  const Records& records = tile.records;
  if (records.occurrences() > kMaxTileVisits) {
    fail(ErrorKind::limit, "paths visit node {} {} times, and the limit is {}", tile.nodes.ids[0],
         records.occurrences(), kMaxTileVisits);
  }
  imply_first_indexes(tile, [&](u32 edge, u32 first_index) {
    if (records.edges[edge].first_index == first_index) return;
    corrupt("the visits of node {} are not in the order of their predecessors", node_of(tile.successors[edge]));
  });
  write_inlets(tile, out);
  std::vector<u64> known = inlet_counts(tile);
  for (u32 record = 0; record < records.size(); ++record) {
    write_shape(tile, record, records.count(record) - known[record], out);
    write_runs(records, record, out);
    add_arrivals(records, record, known);
  }
  for (const Inlet& inlet : tile.inlets) {
    write_port(out[kPorts], {inlet.from, inlet.from_tile}, {tile.handle(inlet.record), tile.id});
  }
  write_unused_links(tile, out[kUnusedLinks]);
}

void read_records(Columns& in, NamedTile& tile) {
  const u32 size = tile.nodes.size();
  if (size == 0) corrupt("it has no nodes");
  read_inlets(in[kInlets], tile);
  const Bytes shapes = in[kShapes].take(size);
  tile.sides.resize(size);
  for (u32 record = 0, reverse = 0; record < size; ++record) {
    reverse ^= (shapes[record] & kShapeTurns) != 0 ? 1 : 0;
    tile.sides[record] = (2 * record) + reverse;
  }

  Records& records = tile.records;
  const size_t likely_edges = size + (size / 2);
  records.reserve(size, likely_edges, size + in[kMinorRuns].remaining() + in[kMajorRuns].remaining());
  tile.successors.reserve(likely_edges);
  tile.successor_tiles.reserve(likely_edges);
  std::vector<u64> known = inlet_counts(tile);
  for (u32 record = 0; record < size; ++record) {
    const u64 count = known[record] + read_edges(in, shapes[record], tile);
    if (records.occurrences() + count > kMaxTileVisits) fail(ErrorKind::limit, "it has over {} visits", kMaxTileVisits);
    read_runs(in, static_cast<u32>(records.edges.size()) - records.first_edge(record), count, records);
    records.end_record();
    add_arrivals(records, record, known);
  }
  if (std::ranges::count(records.edges, 0U, &Records::Edge::count) != 0) corrupt("a link has no run");
  imply_first_indexes(tile, [&](u32 edge, u32 first_index) { records.edges[edge].first_index = first_index; });

  for (Inlet& inlet : tile.inlets) {
    const Port far = read_port(in[kPorts], {tile.handle(inlet.record), tile.id});
    inlet.from = far.handle;
    inlet.from_tile = far.tile;
  }
  read_unused_links(in[kUnusedLinks], tile);
}

}  // namespace pngr::format2
