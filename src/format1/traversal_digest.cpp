#include "format1/traversal_digest.h"

#include "base/fail.h"

namespace pngr::format1 {
namespace {

// Hashes the traversals of one tile, which share the start of their message.
class Digester {
 public:
  Digester(const TileHead& head, const Check& payload_check) {
    prefix_.raw("pangenome-range/path-membership/traversal/v1");
    prefix_.byte(0);
    prefix_.sized(as_bytes(head.sample));
    prefix_.sized(as_bytes(head.contig));
    prefix_.word64(head.core.start);
    prefix_.word64(head.core.end);
    prefix_.raw(payload_check);
  }

  void begin() {
    message_.clear();
    message_.raw(prefix_.bytes());
    message_.word64(0);
  }
  void add(std::span<const Handle> steps) {
    message_.raw({reinterpret_cast<const u8*>(steps.data()), steps.size_bytes()});
  }
  void end() {
    message_.patch64(prefix_.size(), ((message_.size() - prefix_.size()) / 8) - 1);
    digests.push_back(check_of(message_.bytes()));
  }

  std::vector<Check> digests;

 private:
  ByteWriter prefix_;
  ByteWriter message_;
};

void to_handles(const NodeTable& nodes, std::span<const Side> sides, std::vector<Handle>& out) {
  out.resize(sides.size());
  std::ranges::transform(sides, out.begin(), [&](Side side) { return handle_at(nodes, side); });
}

}  // namespace

std::vector<Check> traversal_digests(const RegionTile& tile) {
  Digester digester(tile.head, tile.stored.check);
  std::vector<Handle> steps;
  for (size_t traversal = 0; traversal < tile.traversals.size(); ++traversal) {
    to_handles(tile.nodes, tile.traversals.steps_of(traversal), steps);
    digester.begin();
    digester.add(steps);
    digester.end();
  }
  return std::move(digester.digests);
}

std::vector<Check> traversal_digests(const Payload& payload, const GroupedPieces& grouped, const Check& payload_check) {
  Digester digester(payload.head, payload_check);
  std::vector<Handle> spine;
  to_handles(payload.nodes, grouped.walks.spine, spine);
  for (size_t traversal = 0; traversal < grouped.size(); ++traversal) {
    digester.begin();
    for (const Slice slice : grouped.slices_of(traversal)) {
      digester.add(std::span(spine).subspan(slice.begin, slice.end - slice.begin));
    }
    digester.end();
  }
  return std::move(digester.digests);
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
