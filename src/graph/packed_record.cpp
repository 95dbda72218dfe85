#include "graph/packed_record.h"

#include "base/fail.h"

namespace pngr {
namespace {

// `targets` has a place for each successor.
template <class Targets>
[[gnu::always_inline]] inline Position follow_with(PackedRecord& record, u64 index, Targets& targets) {
  size_t known = 0;
  record.successors([&](Handle handle, u64 first_index) { targets[known++] = {handle, first_index}; });
  const Position* found = nullptr;
  u64 left = index;
  record.runs([&](u32 rank, u64 length) {
    targets[rank].index += std::min(left, length);
    if (left < length) found = &targets[rank];
    left -= length;
    return found == nullptr;
  });
  if (found == nullptr) corrupt("a path leads to visit {} of a node that has fewer visits", index);
  return *found;
}

}  // namespace

void PackedRecord::damaged(const char* why) { corrupt("a record is damaged: {}", why); }

Position follow_record(Bytes record, u64 index) {
  PackedRecord packed(record);
  if (std::array<Position, 4> few; packed.sigma() <= few.size()) return follow_with(packed, index, few);
  std::vector<Position> many(ByteReader(record).fitting(packed.sigma(), 2));
  return follow_with(packed, index, many);
}

void pack_run(ByteWriter& out, u64 sigma, u64 rank, u64 length) {
  if (sigma >= 255) {
    out.varint(rank);
    out.varint(length - 1);
    return;
  }
  const u64 longest = 256 / sigma;
  out.byte(static_cast<u8>(rank + (sigma * (std::min(length, longest) - 1))));
  if (length >= longest) out.varint(length - longest);
}

}  // namespace pngr
