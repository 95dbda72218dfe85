#include "format1/traversals.h"

#include "base/fail.h"

namespace pngr::format1 {
namespace {

// The reference walk from the anchor on.
struct Tail {
  Records::Crossing exit;
  u64 bases = 0;
};

// Only after the kernel has accepted the records, which shows that every chain ends.
Tail follow_anchor(const Payload& payload) {
  Tail tail;
  u32 record = payload.anchor_record;
  for (auto index = static_cast<u32>(payload.head.anchor.index); record != Records::kOutside;) {
    tail.bases += payload.length(record);
    tail.exit = payload.records.follow(record, index);
    const Records::Edge& edge = payload.records.edges[tail.exit.edge];
    record = edge.target;
    index = edge.first_index + tail.exit.rank;
  }
  return tail;
}

Interval place_reference(const TileHead& head, const Tail& tail, u64 walk_length) {
  const u64 lead = walk_length - tail.bases + head.node_offset;
  if (lead > head.core.start - head.fragment_start) corrupt("its reference walk starts before its path does");
  const Interval bases{head.core.start - lead, checked_add(head.core.start - lead, walk_length)};
  if (bases.end < head.core.end) corrupt("its reference walk ends at {}, inside its core", bases.end);
  return bases;
}

// Each piece is there in both directions, and this picks one.
bool is_kept(Side first, Side last) noexcept { return first % 2 == last % 2 ? first % 2 == 0 : first <= (last ^ 1); }

// The lexicographic order of two pieces' steps. Slices are as long as can be, so the first that differ settle it.
std::strong_ordering compare_steps(const Walks& walks, u32 one, u32 other) noexcept {
  const std::span<const Slice> left = walks.slices_of(one);
  const std::span<const Slice> right = walks.slices_of(other);
  const auto [a, b] = std::mismatch(left.begin(), left.end(), right.begin(), right.end());
  if (a == left.end() || b == right.end()) return left.size() <=> right.size();
  if (a->begin != b->begin) return walks.spine[a->begin] <=> walks.spine[b->begin];
  if (a->end < b->end) {
    return a + 1 == left.end() ? std::strong_ordering::less : walks.spine[a[1].begin] <=> walks.spine[a->end];
  }
  return b + 1 == right.end() ? std::strong_ordering::greater : walks.spine[b->end] <=> walks.spine[b[1].begin];
}

std::vector<u32> kept_pieces(const Walks& walks, u32 reference) {
  std::vector<u32> kept;
  kept.reserve((walks.size() / 2) + 1);
  for (u32 piece = 0; piece < walks.size(); ++piece) {
    const std::span<const Slice> slices = walks.slices_of(piece);
    if (piece != reference && is_kept(walks.spine[slices.front().begin], walks.spine[slices.back().end - 1])) {
      kept.push_back(piece);
    }
  }
  return kept;
}

void merge_equal_pieces(GroupedPieces& grouped) {
  const Walks& walks = grouped.walks;
  std::vector<u32> kept = kept_pieces(walks, grouped.reference);
  std::ranges::stable_sort(kept, [&](u32 one, u32 other) { return compare_steps(walks, one, other) < 0; });
  std::vector<std::pair<u32, u32>> groups;  // weight, then first place in `kept`
  for (u32 place = 0; place < kept.size(); ++place) {
    if (place == 0 || compare_steps(walks, kept[place - 1], kept[place]) != 0) groups.emplace_back(0, place);
    ++groups.back().first;
  }
  std::ranges::sort(groups);
  grouped.pieces.reserve(kept.size());
  for (const auto& [weight, first] : groups) {
    grouped.pieces.insert(grouped.pieces.end(), kept.begin() + first, kept.begin() + first + weight);
    grouped.starts.push_back(static_cast<u32>(grouped.pieces.size()));
  }
}

void spell(const Walks& walks, std::span<const Slice> slices, std::vector<Side>& out) {
  for (const Slice slice : slices) {
    out.insert(out.end(), walks.spine.begin() + slice.begin, walks.spine.begin() + slice.end);
  }
}

Traversals spell_traversals(const GroupedPieces& grouped) {
  Traversals traversals{.weights = grouped.weights()};
  size_t total = 0;
  for (size_t traversal = 0; traversal < grouped.size(); ++traversal) {
    total += step_count(grouped.slices_of(traversal));
  }
  traversals.steps.reserve(total);
  for (size_t traversal = 0; traversal < grouped.size(); ++traversal) {
    spell(grouped.walks, grouped.slices_of(traversal), traversals.steps);
    traversals.starts.push_back(static_cast<u32>(traversals.steps.size()));
  }
  return traversals;
}

}  // namespace

std::vector<u32> GroupedPieces::weights() const {
  std::vector<u32> counts(size());
  std::transform(starts.begin() + 1, starts.end(), starts.begin(), counts.begin(), std::minus());
  return counts;
}

GroupedPieces group_pieces(const Payload& payload, WalkKernel& kernel) {
  GroupedPieces grouped{kernel.trace(payload.records)};
  const Walks& walks = grouped.walks;
  const Tail tail = follow_anchor(payload);
  grouped.reference = static_cast<u32>(std::ranges::find(walks.exits, tail.exit) - walks.exits.begin());
  u64 length = 0;
  for (const Slice slice : walks.slices_of(grouped.reference)) {
    for (u32 place = slice.begin; place < slice.end; ++place) length += payload.length(walks.spine[place]);
  }
  grouped.reference_bases = place_reference(payload.head, tail, length);
  merge_equal_pieces(grouped);
  return grouped;
}

void check_walks(const Payload& payload, WalkKernel& kernel) {
  std::vector<u32> lengths(payload.records.size());
  for (u32 record = 0; record < lengths.size(); ++record) lengths[record] = payload.length(record);
  const std::vector<PieceSum> sums = kernel.sum(payload.records, lengths);
  const Tail tail = follow_anchor(payload);
  place_reference(payload.head, tail, std::ranges::find(sums, tail.exit, &PieceSum::exit)->weight);
}

RegionTile decode_region_tile(Bytes payload) {
  thread_local Payload decoded;
  thread_local WalkKernel kernel;
  decode_payload(payload, decoded);
  const GroupedPieces grouped = group_pieces(decoded, kernel);
  RegionTile tile{.head = decoded.head, .nodes = decoded.nodes, .links = decoded.links};
  spell(grouped.walks, grouped.walks.slices_of(grouped.reference), tile.reference);
  tile.reference_bases = grouped.reference_bases;
  tile.traversals = spell_traversals(grouped);
  return tile;
}

}  // namespace pngr::format1
