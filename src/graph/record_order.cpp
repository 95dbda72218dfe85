#include "graph/record_order.h"

namespace pngr {
namespace {

constexpr u32 kUnseen = 0;
constexpr u32 kClosed = UINT32_MAX;

}  // namespace

std::span<const u32> RecordOrder::sort(const Records& records, std::span<const u32> starts) {
  lowest_.assign(records.size(), kUnseen);
  order_.clear();
  discovered_ = 0;
  for (const u32 record : starts) {
    if (lowest_[record] == kUnseen) search(records, record);
  }
  for (u32 record = 0; order_.size() < records.size(); ++record) {
    if (lowest_[record] == kUnseen) search(records, record);
  }
  std::ranges::reverse(order_);
  return order_;
}

// Tarjan's algorithm. Components close from last to first, and each is emitted in postorder.
void RecordOrder::search(const Records& records, u32 root) {
  const auto discover = [&](u32 record) {
    lowest_[record] = ++discovered_;
    frames_.push_back({record, records.first_edge(record), discovered_, static_cast<u32>(open_.size())});
  };
  discover(root);
  while (!frames_.empty()) {
    Frame& frame = frames_.back();
    const u32 record = frame.record;
    if (frame.next_edge < records.first_edge(record + 1)) {
      const u32 target = records.edges[frame.next_edge++].target;
      if (target == Records::kOutside) continue;
      if (lowest_[target] == kUnseen) {
        discover(target);
      } else {
        lowest_[record] = std::min(lowest_[record], lowest_[target]);
      }
      continue;
    }
    open_.push_back(record);
    if (lowest_[record] == frame.number) {
      for (const u32 member : std::span(open_).subspan(frame.open_below)) {
        lowest_[member] = kClosed;
        order_.push_back(member);
      }
      open_.resize(frame.open_below);
    }
    frames_.pop_back();
    if (!frames_.empty()) lowest_[frames_.back().record] = std::min(lowest_[frames_.back().record], lowest_[record]);
  }
}

}  // namespace pngr
