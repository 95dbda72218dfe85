#include "source/neighbourhood.h"

#include <numeric>

namespace pngr::source {
namespace {

constexpr u32 kNoNode = UINT32_MAX;
constexpr size_t kFirstSlots = 4096;
constexpr size_t kSlotsForANode = 4;
// Ids that span at most so many times their number are sorted by putting each in its own place.
constexpr u64 kDenseSpread = 4;

}  // namespace

inline u32& Neighbourhood::slot_of(NodeId id) noexcept {
  const size_t mask = slots_.size() - 1;
  size_t slot = (id * 0x9E3779B97F4A7C15) >> std::countl_zero(mask);
  while (slots_[slot] != 0 && nodes_[slots_[slot] - 1].id != id) slot = (slot + 1) & mask;
  return slots_[slot];
}

u32 Neighbourhood::add_node(NodeId id) {
  const std::array<Bytes, 2> records = packed_->records(id);
  const size_t start = letters_.size();
  graph_->append_sequence(id, letters_);
  nodes_.push_back({id, records, {start, letters_.size()}});
  const auto count = static_cast<u32>(nodes_.size());
  if (count * kSlotsForANode > slots_.size()) {
    slots_.assign(2 * slots_.size(), 0);
    for (u32 place = 1; place < count; ++place) slot_of(nodes_[place - 1].id) = place;
  }
  return slot_of(id) = count;
}

inline format1::Side Neighbourhood::side_of(Handle handle) {
  u32 place = slot_of(node_of(handle));
  if (place == 0) place = add_node(node_of(handle));
  return (2 * (place - 1)) + (handle % 2);
}

template <class Visit>
void Neighbourhood::for_each_successor(format1::Side side, const Visit& visit) {
  PackedRecord(nodes_[side / 2].records[side % 2]).successors([&](Handle successor, u64) {
    if (successor != kPathEnd) visit(side_of(successor));
  });
}

void Neighbourhood::sort_rows() {
  const auto [lowest, highest] = std::ranges::minmax_element(nodes_, {}, &Node::id);
  if (highest->id - lowest->id < kDenseSpread * nodes_.size()) {
    order_.assign(highest->id - lowest->id + 1, kNoNode);
    for (u32 place = 0; place < nodes_.size(); ++place) order_[nodes_[place].id - lowest->id] = place;
    std::erase(order_, kNoNode);
  } else {
    order_.resize(nodes_.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, {}, [&](u32 place) { return nodes_[place].id; });
  }
  rows_.resize(order_.size());
  std::ranges::transform(order_, rows_.begin(), [&](u32 place) {
    const Node& node = nodes_[place];
    return format1::NodeRow{node.id, {letters_.data() + node.letters.start, node.letters.length()}, node.records};
  });
}

format1::TileHead Neighbourhood::select(const MeasuredPath& path, Interval bases, u32 context) {
  nodes_.clear();
  letters_.clear();
  slots_.assign(kFirstSlots, 0);
  selection_.begin(bases, context);
  const PlacedStep anchor = path.step_at(bases.start);
  Position at = anchor.position;
  for (u64 start = anchor.bases.start; start < bases.end;) {
    const format1::Side side = side_of(at.handle);
    selection_.seed(side, {start, start + length(side)});
    start += length(side);
    at = follow_record(nodes_[side / 2].records[side % 2], at.index);
  }
  selection_.spread(*this);
  sort_rows();

  const PathInfo& info = path.info();
  return {.sample = info.sample,
          .contig = info.contig,
          .core = bases,
          .haplotype = info.is_generic() && info.haplotype == kNoHaplotype ? 0 : info.haplotype,
          .fragment_start = info.start,
          .anchor = anchor.position,
          .node_offset = bases.start - anchor.bases.start};
}

}  // namespace pngr::source
