#include "format1/payload.h"

#include <numeric>

#include "base/fail.h"
#include "format/locator.h"

namespace pngr::format1 {
namespace {

constexpr u32 kFlags = 1;
constexpr u8 kSemantics = 2;
constexpr size_t kLinkCountAt = 32;
constexpr size_t kOccurrencesAt = 48;
constexpr size_t kLinkBytes = 16;
constexpr size_t kLeastNodeBytes = 17 + (2 * 28);  // a row of one base, and two records of one run

using format::expect_field;

void read_head(ByteReader& in, Payload& out) {
  format::read_tag(in, kPayloadMagic);
  expect_field(in.word32(), kFlags, "its flags field");
  expect_field(in.byte(), kSemantics, "its semantics");
  in.expect_zeros(7);
  TileCounts& counts = out.counts;
  counts.nodes = in.word64();
  counts.links = in.word64();
  expect_field(in.word64(), checked_multiply(counts.nodes, 2), "its record count");
  counts.occurrences = in.word64();
  if (counts.occurrences == 0 || counts.occurrences > kMaxOccurrences) {
    corrupt("it claims {} occurrences, but can have 1 to {}", counts.occurrences, kMaxOccurrences);
  }
  TileHead& head = out.head;
  head.core = {in.word64(), in.word64()};
  expect_field(in.word64(), kMaxContext, "its context");
  head.haplotype = in.word64();
  head.fragment_start = in.word64();
  if (head.core.empty() || head.core.start < head.fragment_start) corrupt("its core is empty, or is not on its path");
  expect_field(in.word64(), head.core.start - head.fragment_start, "its offset on the path");
  head.node_offset = in.word64();
  head.anchor = {in.word64(), in.word64()};
  head.sample = format::read_text(in);
  head.contig = format::read_text(in);
}

// The tables are read through a copy of the reader, which the compiler can keep in registers.
template <bool Keep>
ByteReader read_nodes(ByteReader in, Payload& out) {
  NodeTable& nodes = out.nodes;
  nodes.clear();
  const size_t count = in.fitting(out.counts.nodes, kLeastNodeBytes);
  nodes.ids.reserve(count);
  nodes.starts.reserve(count + 1);
  const NodeId anchor = node_of(out.head.anchor.handle);
  std::optional<u32> anchor_node;
  NodeId id = 0;
  for (u32 node = 0; node < count; ++node) {
    const u64 step = in.word64();
    if (step == 0 || step > node_of(UINT64_MAX) - id) corrupt("its node ids do not ascend, or are too large");
    id += step;
    const Bytes sequence = in.sized();
    if (sequence.empty()) corrupt("node {} has no sequence", id);
    if (id == anchor && out.head.node_offset < sequence.size()) anchor_node = node;
    if constexpr (Keep) {
      nodes.add(id, as_text(sequence));
    } else {
      nodes.ids.push_back(id);
    }
  }
  if (!anchor_node) corrupt("its anchor is not a base of any of its nodes");
  out.anchor_record = (2 * *anchor_node) + (is_reverse(out.head.anchor.handle) ? 1 : 0);
  return in;
}

template <bool Keep>
ByteReader read_links(ByteReader in, Payload& out) {
  const size_t count = in.fitting(out.counts.links, kLinkBytes);
  out.links.resize(Keep ? count : 0);
  auto node = out.nodes.ids.begin();
  Link before;
  for (size_t index = 0; index < count; ++index) {
    const Link link{in.word64(), in.word64()};
    if (link <= before || !link.is_canonical()) corrupt("its edges are out of order, or one is not canonical");
    while (node != out.nodes.ids.end() && *node < node_of(link.from)) ++node;
    if (node == out.nodes.ids.end() || *node != node_of(link.from)) {
      corrupt("an edge starts at node {}, which is not in the tile", node_of(link.from));
    }
    if constexpr (Keep) out.links[index] = link;
    before = link;
  }
  return in;
}

void add_successor(Payload& out, u32 node, Handle successor, u64 first_index) {
  const std::optional<u32> target = out.nodes.find(node_of(successor), node);
  if (target) {
    // An index that does not fit is past any record's end, which the walk kernel reports.
    out.records.add_edge((2 * *target) + (is_reverse(successor) ? 1 : 0),
                         static_cast<u32>(std::min<u64>(first_index, UINT32_MAX)));
  } else {
    out.records.add_edge(Records::kOutside, 0);
  }
  out.successors.push_back(successor);
}

// Returns the number of occurrences.
template <bool Keep>
[[gnu::always_inline]] inline u64 read_record(Bytes bytes, u32 node, Payload& out) {
  PackedRecord packed(bytes);
  packed.successors([&](Handle successor, [[maybe_unused]] u64 first_index) {
    if (successor == flipped(kPathEnd)) corrupt("a record leads to node 0");
    if constexpr (Keep) add_successor(out, node, successor, first_index);
  });
  if constexpr (!Keep) return packed.count();
  packed.runs([&](u32 rank, u64 length) {
    out.records.add_run(rank, length);
    return true;
  });
  out.records.end_record();
  return out.records.count(out.records.size() - 1);
}

template <bool Keep>
ByteReader read_records(ByteReader in, Payload& out) {
  const u32 size = 2 * out.nodes.size();
  out.records.clear();
  out.successors.clear();
  if constexpr (Keep) {
    out.records.reserve(size, (2 * out.links.size()) + 16, in.remaining() / 4);
    out.successors.reserve((2 * out.links.size()) + 16);
    out.sides.resize(size);
    std::iota(out.sides.begin(), out.sides.end(), 0);
  }
  u64 left = out.counts.occurrences;
  for (u32 record = 0; record < size; ++record) {
    const Handle handle = handle_of(out.nodes.ids[record / 2], record % 2 != 0);
    if (in.word64() != handle) corrupt("the records of node {} are missing or misplaced", node_of(handle));
    const u64 count = in.word64();
    if (count == 0 || count > left || read_record<Keep>(in.sized(), record / 2, out) != count) {
      corrupt("a record of node {} disagrees with its count of {} occurrences", node_of(handle), count);
    }
    if (record == out.anchor_record && out.head.anchor.index >= count) corrupt("its anchor is past its record's end");
    left -= count;
  }
  if (left != 0) corrupt("its records lack {} of the occurrences that it claims", left);
  return in;
}

template <bool Keep>
void read_payload(Bytes bytes, Payload& out) {
  ByteReader in(bytes);
  read_head(in, out);
  read_records<Keep>(read_links<Keep>(read_nodes<Keep>(in, out), out), out).expect_end();
}

// The counts of links and occurrences are left for the caller to patch.
void write_head(ByteWriter& out, const TileHead& head, u64 node_count) {
  format::write_tag(out, kPayloadMagic);
  out.word32(kFlags);
  out.byte(kSemantics);
  out.zeros(7);
  for (const u64 field : {node_count, u64{0}, 2 * node_count, u64{0}, head.core.start, head.core.end, u64{kMaxContext},
                          head.haplotype, head.fragment_start, head.core.start - head.fragment_start, head.node_offset,
                          head.anchor.handle, head.anchor.index}) {
    out.word64(field);
  }
  format::write_text(out, head.sample);
  format::write_text(out, head.contig);
}

// One bounds check for a whole row: some words, then some bytes.
template <size_t N>
[[gnu::always_inline]] inline void write_row(ByteWriter& out, const std::array<u64, N>& words, Bytes tail = {}) {
  u8* const row = out.extend(sizeof words + tail.size());
  std::memcpy(row, words.data(), sizeof words);
  if (!tail.empty()) std::memcpy(row + sizeof words, tail.data(), tail.size());
}

u64 write_links(ByteWriter& out, std::span<const NodeRow> rows) {
  const size_t start = out.size();
  for (const NodeRow& row : rows) {
    for (const Handle side : {0U, 1U}) {
      const Handle from = (2 * row.id) + side;
      PackedRecord(row.records[side]).successors([&](Handle to, u64) {
        if (Link{from, to}.is_canonical()) write_row(out, std::array{from, to});
      });
    }
  }
  return (out.size() - start) / kLinkBytes;
}

// Both records of a node count the same visits, so only the shorter one is read.
u64 visits(const NodeRow& row) {
  PackedRecord packed(row.records[row.records[1].size() < row.records[0].size() ? 1 : 0]);
  packed.successors([](Handle, u64) {});
  return packed.count();
}

}  // namespace

void decode_payload(Bytes bytes, Payload& out) { read_payload<true>(bytes, out); }

void check_payload(Bytes bytes, Payload& out) { read_payload<false>(bytes, out); }

void expect_tile_of(const TileHead& head, const Manifest& manifest, const Entry& entry) {
  if (head.core == entry.core && head.sample == manifest.sample && head.contig == manifest.contig) return;
  corrupt("it holds {}#{}:{}-{}, so the root or the directory is wrong about it", head.sample, head.contig,
          head.core.start, head.core.end);
}

TileCounts encode_payload(const TileHead& head, std::span<const NodeRow> rows, ByteWriter& out) {
  out.clear();
  write_head(out, head, rows.size());
  NodeId before = 0;
  for (const NodeRow& row : rows) {
    write_row(out, std::array<u64, 2>{row.id - before, row.sequence.size()}, as_bytes(row.sequence));
    before = row.id;
  }
  TileCounts counts{.nodes = rows.size(), .links = write_links(out, rows)};
  for (const NodeRow& row : rows) {
    const u64 count = visits(row);
    for (const Handle side : {0U, 1U}) {
      write_row(out, std::array<u64, 3>{(2 * row.id) + side, count, row.records[side].size()}, row.records[side]);
    }
    counts.occurrences += 2 * count;
  }
  out.patch64(kLinkCountAt, counts.links);
  out.patch64(kOccurrencesAt, counts.occurrences);
  return counts;
}

format::Counters summary_counters(const Entry& entry, const TileCounts& counts) noexcept {
  return {entry.core.length(),
          1,
          entry.payload.range.length,
          entry.payload.decoded_length,
          counts.nodes,
          counts.links,
          2 * counts.nodes,
          counts.occurrences};
}

}  // namespace pngr::format1
