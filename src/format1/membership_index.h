// The descriptor of path membership, and its directory, which mirrors that of the tiles.
// Bytes: docs/format-1.md, "Path membership".
#pragma once
#include "format/metadata.h"
#include "format1/members.h"

namespace pngr::format1 {

inline constexpr std::string_view kMembershipType = "path-members-v1-";
inline constexpr std::string_view kMembershipMagic = "PNGPMD01";

enum class IdentitySource : u8 { gbwt = 1, oracle = 2 };
[[nodiscard]] std::string_view identity_source_name(IdentitySource source) noexcept;

struct CatalogPageRef {
  Interval ids;
  format::Locator page;
};

struct MembershipIndex {
  u32 page_paths = 0;  // the most in a catalog page
  u64 path_count = 0;
  IdentitySource identity_source = IdentitySource::gbwt;
  Digest source_sha256{};
  MembershipTotals totals;
  std::vector<CatalogPageRef> catalog;
  ByteRange directory;  // its pages, in the order of the tiles' directory pages

  // The page that mirrors page `page` of a manifest of `root`.
  [[nodiscard]] ByteRange page_range(const Root& root, u32 manifest, u64 page) const noexcept;
  // `id < path_count`.
  [[nodiscard]] const CatalogPageRef& catalog_page(PathId id) const noexcept;
  [[nodiscard]] size_t memory() const noexcept { return heap_bytes(catalog); }
};

[[nodiscard]] Buffer encode_membership_index(const MembershipIndex& index, std::span<const Manifest> manifests);
[[nodiscard]] MembershipIndex decode_membership_index(Bytes descriptor, const Root& root);
// A `corrupt` error unless the archive has metadata, and that names the same source. `metadata` may be null.
void expect_same_source(const MembershipIndex& index, const format::Metadata* metadata);

// Where the members of one tile are.
struct MemberSlot {
  u64 group_count = 0;
  format::Locator page;
};

struct MemberDirectoryPage {
  std::vector<MemberSlot> slots;
  [[nodiscard]] size_t memory() const noexcept { return heap_bytes(slots); }
};

void write_member_directory_page(ByteWriter& out, std::span<const MemberSlot> slots);
[[nodiscard]] MemberDirectoryPage decode_member_directory_page(Bytes bytes, ByteRange data);

}  // namespace pngr::format1
