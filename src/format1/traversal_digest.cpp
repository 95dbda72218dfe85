#include "format1/traversal_digest.h"

#include <numeric>

#include "base/fail.h"
#include "base/hash_many.h"

namespace pngr::format1 {
namespace {

ByteWriter message_start(const TileHead& head, const Check& payload_check) {
  ByteWriter out;
  out.raw("pangenome-range/path-membership/traversal/v1");
  out.byte(0);
  out.sized(as_bytes(head.sample));
  out.sized(as_bytes(head.contig));
  out.word64(head.core.start);
  out.word64(head.core.end);
  out.raw(payload_check);
  return out;
}

// Hashes traversals of about one length together. `spell(traversal, at)` stores its `lengths[traversal]` handles.
template <class Spell>
std::vector<Check> digests_of(Bytes start, std::span<const u32> lengths, const Spell& spell) {
  const auto size_of = [&](u32 traversal) {
    return start.size() + (sizeof(Handle) * (size_t{1} + lengths[traversal]));
  };
  const auto shape_of = [&](u32 traversal) { return hash_shape(size_of(traversal)); };
  std::vector<u32> order(lengths.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, shape_of);

  std::vector<Check> digests(lengths.size());
  thread_local std::array<ByteWriter, kHashLanes> writers;
  std::array<Bytes, kHashLanes> messages;
  for (std::span<const u32> rest = order; !rest.empty();) {
    size_t count = 0;
    for (; count < std::min(kHashLanes, rest.size()) && shape_of(rest[count]) == shape_of(rest[0]); ++count) {
      ByteWriter& out = writers[count];
      out.clear();
      out.raw(start);
      out.word64(lengths[rest[count]]);
      spell(rest[count], out.extend(sizeof(Handle) * lengths[rest[count]]));
      messages[count] = out.bytes();
    }
    const std::array<Check, kHashLanes> checks = checks_of(std::span(messages).first(count));
    for (size_t lane = 0; lane < count; ++lane) digests[rest[lane]] = checks[lane];
    rest = rest.subspan(count);
  }
  return digests;
}

}  // namespace

std::vector<Check> traversal_digests(const RegionTile& tile) {
  const Traversals& traversals = tile.traversals;
  std::vector<u32> lengths(traversals.size());
  for (size_t number = 0; number < lengths.size(); ++number) {
    lengths[number] = static_cast<u32>(traversals.steps_of(number).size());
  }
  return digests_of(message_start(tile.head, tile.stored.check).bytes(), lengths, [&](u32 number, u8* at) {
    for (const Side step : traversals.steps_of(number)) {
      const Handle handle = handle_at(tile.nodes, step);
      std::memcpy(at, &handle, sizeof handle);
      at += sizeof handle;
    }
  });
}

std::vector<Check> traversal_digests(const Payload& payload, const GroupedPieces& grouped, const Check& payload_check) {
  std::vector<Handle> spine(grouped.walks.spine.size());
  std::ranges::transform(grouped.walks.spine, spine.begin(), [&](Side side) { return handle_at(payload.nodes, side); });
  std::vector<u32> lengths(grouped.size());
  for (size_t number = 0; number < lengths.size(); ++number) lengths[number] = step_count(grouped.slices_of(number));
  return digests_of(message_start(payload.head, payload_check).bytes(), lengths, [&](u32 number, u8* at) {
    for (const Slice slice : grouped.slices_of(number)) {
      const size_t size = sizeof(Handle) * (slice.end - slice.begin);
      std::memcpy(at, &spine[slice.begin], size);
      at += size;
    }
  });
}

std::vector<u32> match_groups(const MemberPage& page, std::span<const Check> digests, std::span<const u32> weights) {
  if (page.groups.size() != digests.size()) {
    corrupt("it has {} traversals, but {} groups of members", digests.size(), page.groups.size());
  }
  std::vector<u32> numbers(digests.size());
  for (size_t traversal = 0; traversal < digests.size(); ++traversal) {
    const auto group = std::ranges::lower_bound(page.groups, digests[traversal], {}, &Group::digest);
    if (group == page.groups.end() || group->digest != digests[traversal] || group->weight() != weights[traversal]) {
      corrupt("traversal {} has no group of members with its digest and its weight", traversal);
    }
    numbers[traversal] = static_cast<u32>(group - page.groups.begin());
  }
  return numbers;
}

}  // namespace pngr::format1
