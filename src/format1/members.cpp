#include "format1/members.h"

#include "base/fail.h"
#include "format/locator.h"
#include "format1/payload.h"

namespace pngr::format1 {
namespace {

constexpr std::string_view kTilePageMagic = "PNGPMT01";
constexpr size_t kLeastGroupBytes = 45;
constexpr u8 kDeltaCodec = 0;
constexpr u8 kRunCodec = 1;

// How many members at the front are consecutive paths that each contribute once, in one direction; at least 1.
size_t stretch_length(std::span<const Member> members) noexcept {
  size_t count = 1;
  while (members[0].multiplicity == 1 && count < members.size() &&
         members[count] == Member{static_cast<PathId>(members[0].path + count), members[0].reverse, 1}) {
    ++count;
  }
  return count;
}

// Writes member lists in whichever codec is shorter, which is the only one that readers accept.
class ListEncoder {
 public:
  Bytes encode(std::span<const Member> members) {
    write_deltas(members);
    size_t items = 0;
    for (auto rest = members; !rest.empty(); rest = rest.subspan(stretch_length(rest))) ++items;
    if (items == members.size()) return deltas_.bytes();
    write_runs(members, items);
    return runs_.size() < deltas_.size() ? runs_.bytes() : deltas_.bytes();
  }

 private:
  static void write_item(ByteWriter& out, u64 gap, u64 value, bool reverse) {
    out.varint(gap);
    out.varint(value);
    out.byte(reverse ? 1 : 0);
  }

  void write_deltas(std::span<const Member> members) {
    deltas_.clear();
    deltas_.byte(kDeltaCodec);
    deltas_.varint(members.size());
    PathId last = 0;
    for (const Member& member : members) {
      write_item(deltas_, member.path - last, member.multiplicity, member.reverse);
      last = member.path;
    }
  }

  void write_runs(std::span<const Member> members, size_t items) {
    runs_.clear();
    runs_.byte(kRunCodec);
    runs_.varint(members.size());
    runs_.varint(items);
    for (PathId last = 0; !members.empty();) {
      const size_t count = stretch_length(members);
      runs_.byte(count > 1 ? 1 : 0);
      write_item(runs_, members[0].path - last, count > 1 ? count : members[0].multiplicity, members[0].reverse);
      last = members[count - 1].path;
      members = members.subspan(count);
    }
  }

  ByteWriter deltas_;
  ByteWriter runs_;
};

void check_limits(u64 groups, u64 members) {
  if (groups <= kMaxGroups && members <= kMaxMembers) return;
  fail(ErrorKind::limit, "format 1 can name the paths of at most {} traversals in a tile, with {} members in all",
       kMaxGroups, kMaxMembers);
}

// Takes any sensible list; the caller then compares it with the one encoding that is allowed.
// `held` members are in the page already.
std::vector<Member> read_members(Bytes list, u64 path_count, u64 held) {
  ByteReader in(list);
  const bool has_runs = in.byte() == kRunCodec;
  const u32 count = in.varint32();
  check_limits(0, held + count);
  if (has_runs) in.varint();
  std::vector<Member> members;
  members.reserve(count);
  for (u64 last = 0; members.size() < count; last = members.back().path) {
    const bool is_stretch = has_runs && in.byte() != 0;
    const u64 first = last + in.varint32();
    const u32 value = in.varint32(kMaxOccurrences);
    const bool reverse = in.byte() != 0;
    const u64 end = first + (is_stretch ? value : 1);
    if (value == 0 || end > path_count || end - first > count - members.size()) corrupt("a member is out of range");
    if (!members.empty() && first == last && (members.back().reverse || !reverse)) corrupt("a member is repeated");
    for (u64 path = first; path < end; ++path) {
      members.push_back({static_cast<PathId>(path), reverse, is_stretch ? 1 : value});
    }
  }
  return members;
}

MembershipTotals totals_of(const Group& group, Bytes list) {
  MembershipTotals totals{1, group.weight(), group.path_count()};
  totals.by_codec[list[0]] = 1;
  return totals;
}

}  // namespace

u64 Group::weight() const noexcept {
  u64 sum = 0;
  for (const Member& member : members) sum += member.multiplicity;
  return sum;
}

u64 Group::path_count() const noexcept {
  u64 count = 0;
  for (size_t i = 0; i < members.size(); ++i) count += i == 0 || members[i].path != members[i - 1].path ? 1 : 0;
  return count;
}

MembershipTotals& MembershipTotals::operator+=(const MembershipTotals& other) noexcept {
  groups += other.groups;
  weight += other.weight;
  paths += other.paths;
  by_codec[kDeltaCodec] += other.by_codec[kDeltaCodec];
  by_codec[kRunCodec] += other.by_codec[kRunCodec];
  return *this;
}

size_t MemberPage::memory() const noexcept {
  size_t total = heap_bytes(groups);
  for (const Group& group : groups) total += heap_bytes(group.members);
  return total;
}

std::vector<Member> members_of(std::span<u32> sequences) {
  std::ranges::sort(sequences);
  std::vector<Member> members;
  for (size_t i = 0; i < sequences.size(); ++i) {
    if (i == 0 || sequences[i] != sequences[i - 1]) members.push_back({sequences[i] / 2, sequences[i] % 2 != 0, 0});
    ++members.back().multiplicity;
  }
  return members;
}

MembershipTotals encode_member_page(const Entry& tile, std::span<const Group> groups, ByteWriter& out) {
  out.clear();
  format::write_tag(out, kTilePageMagic);
  out.word32(static_cast<u32>(groups.size()));
  out.word64(tile.core.start);
  out.word64(tile.core.end);
  out.raw(tile.payload.check);
  ListEncoder encoder;
  MembershipTotals totals;
  u64 members = 0;
  for (const Group& group : groups) {
    const Bytes list = encoder.encode(group.members);
    const MembershipTotals own = totals_of(group, list);
    out.raw(group.digest);
    out.word64(own.weight);
    out.word64(own.paths);
    out.sized(list);
    totals += own;
    members += group.members.size();
  }
  check_limits(groups.size(), members);
  return totals;
}

MemberPage decode_member_page(Bytes content, u64 path_count) {
  ByteReader in(content);
  format::read_tag(in, kTilePageMagic);
  const u32 count = in.word32();
  check_limits(count, 0);
  MemberPage page{.core = {in.word64(), in.word64()}, .payload_check = in.array<16>()};
  page.groups.resize(in.fitting(count, kLeastGroupBytes));
  ListEncoder encoder;
  u64 members = 0;
  for (Group& group : page.groups) {
    group.digest = in.array<16>();
    const u64 weight = in.word64();
    const u64 paths = in.word64();
    const Bytes list = in.sized();
    group.members = read_members(list, path_count, members);
    if (group.members.empty() || !std::ranges::equal(list, encoder.encode(group.members))) {
      corrupt("a list of members is empty, or is not in its one allowed encoding");
    }
    const MembershipTotals own = totals_of(group, list);
    if (weight != own.weight || paths != own.paths) corrupt("a group's counts disagree with its members");
    page.totals += own;
    members += group.members.size();
  }
  in.expect_end();
  if (page.totals.weight > kMaxOccurrences) corrupt("its groups weigh more than a tile can");
  if (std::ranges::adjacent_find(page.groups, std::greater_equal(), &Group::digest) != page.groups.end()) {
    corrupt("its groups are out of order");
  }
  return page;
}

void expect_page_of(const MemberPage& page, const Entry& tile, u64 group_count) {
  if (page.core != tile.core || page.payload_check != tile.payload.check || page.groups.size() != group_count) {
    corrupt("its page of members belongs to another tile");
  }
}

}  // namespace pngr::format1
