// Which paths make up each anonymous traversal of one tile. Bytes: docs/format-1.md, "Path membership".
#pragma once
#include "format1/directory.h"
#include "graph/handle.h"

namespace pngr::format1 {

inline constexpr u64 kMaxGroups = 65536;    // in a tile
inline constexpr u64 kMaxMembers = 250000;  // likewise

struct Member {
  PathId path = 0;
  bool reverse = false;  // the path runs against the traversal
  u32 multiplicity = 0;  // the pieces that it contributes
  auto operator<=>(const Member&) const = default;
};

// The members of one traversal.
struct Group {
  Check digest{};               // see format1/traversal_digest.h
  std::vector<Member> members;  // ascending by path and direction; not empty

  [[nodiscard]] u64 weight() const noexcept;
  [[nodiscard]] u64 path_count() const noexcept;
  bool operator==(const Group&) const = default;
};

// What the descriptor sums over all tiles.
struct MembershipTotals {
  u64 groups = 0;
  u64 weight = 0;
  u64 paths = 0;
  std::array<u64, 2> by_codec{};

  MembershipTotals& operator+=(const MembershipTotals& other) noexcept;
  bool operator==(const MembershipTotals&) const = default;
};

struct MemberPage {
  Interval core;
  Check payload_check{};
  std::vector<Group> groups;  // ascending by digest
  MembershipTotals totals;

  [[nodiscard]] size_t memory() const noexcept;
};

// Members from the GBWT sequences of a traversal's pieces. Sorts `sequences`.
[[nodiscard]] std::vector<Member> members_of(std::span<u32> sequences);

// Replaces the content of `out`. `groups` ascend by digest. Too many groups or members are a `limit` error.
MembershipTotals encode_member_page(const Entry& tile, std::span<const Group> groups, ByteWriter& out);
// From untrusted bytes. Every path id is less than `path_count`.
[[nodiscard]] MemberPage decode_member_page(Bytes content, u64 path_count);
// A `corrupt` error unless this is the page of `tile`, with so many groups.
void expect_page_of(const MemberPage& page, const Entry& tile, u64 group_count);

}  // namespace pngr::format1
