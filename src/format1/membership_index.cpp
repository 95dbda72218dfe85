#include "format1/membership_index.h"

#include "base/fail.h"
#include "format/locator.h"

namespace pngr::format1 {
namespace {

constexpr std::string_view kDirectoryMagic = "PNGPMI01";
constexpr size_t kDirectoryHeadBytes = 32;
constexpr size_t kCatalogRefBytes = 16 + format::kLocatorBytes;
constexpr u32 kMaxPagePaths = 65536;

using format::expect_field;

void read_catalog(ByteReader& in, u32 page_count, ByteRange data, MembershipIndex& index) {
  index.catalog.resize(in.fitting(page_count, kCatalogRefBytes));
  u64 next = 0;
  for (CatalogPageRef& ref : index.catalog) {
    expect_field(in.word64(), next, "a catalog page's first path");
    const u64 count = in.word64();
    if (count == 0 || count > index.page_paths) corrupt("a catalog page has {} paths", count);
    ref = {{next, next + count}, format::read_locator(in, data)};
    next += count;
  }
  expect_field(index.path_count, next, "its path count");
}

ByteRange read_directory(ByteReader& in, const Root& root) {
  ByteRange directory;
  for (u32 number = 0; number < root.manifests.size(); ++number) {
    const Manifest& manifest = root.manifests[number];
    expect_field(in.word32(), number, "a manifest's number");
    in.expect_zeros(4);
    const u64 offset = in.word64();
    if (number == 0) directory.offset = offset;
    expect_field(offset, directory.end(), "the offset of a manifest's pages");
    expect_field(in.word64(), manifest.page_count(), "a manifest's page count");
    expect_field(in.word64(), manifest.entry_count, "a manifest's entry count");
    if (manifest.entry_count == 0) corrupt("a manifest has no tiles");
    directory.length += manifest.page_count() * kPageBytes;
  }
  if (!root.data.holds(directory)) corrupt("its directory lies outside the archive's data");
  return directory;
}

}  // namespace

std::string_view identity_source_name(IdentitySource source) noexcept {
  return source == IdentitySource::gbwt ? "embedded-gbwt-da-bounded-lf-v1" : "prepared-authenticated-oracle-v1";
}

ByteRange MembershipIndex::page_range(const Root& root, u32 manifest, u64 page) const noexcept {
  return {directory.offset + root.manifests[manifest].page_range(page).offset - root.manifests[0].first_page,
          kPageBytes};
}

const CatalogPageRef& MembershipIndex::catalog_page(PathId id) const noexcept {
  return *std::ranges::upper_bound(catalog, u64{id}, {}, [](const CatalogPageRef& ref) { return ref.ids.end; });
}

Buffer encode_membership_index(const MembershipIndex& index, std::span<const Manifest> manifests) {
  ByteWriter out;
  format::write_tag(out, kMembershipMagic);
  out.word32(index.page_paths);
  out.word64(index.path_count);
  out.word32(static_cast<u32>(index.catalog.size()));
  out.word32(static_cast<u32>(manifests.size()));
  out.byte(static_cast<u8>(index.identity_source));
  out.zeros(7);
  out.raw(index.source_sha256);
  const MembershipTotals& totals = index.totals;
  for (const u64 total : {totals.groups, totals.weight, totals.paths, totals.by_codec[0], totals.by_codec[1]}) {
    out.word64(total);
  }
  for (const CatalogPageRef& ref : index.catalog) {
    out.word64(ref.ids.start);
    out.word64(ref.ids.length());
    format::write_locator(out, ref.page);
  }
  u64 offset = index.directory.offset;
  for (u64 number = 0; const Manifest& manifest : manifests) {
    for (const u64 field : {number++, offset, manifest.page_count(), manifest.entry_count}) out.word64(field);
    offset += manifest.page_count() * kPageBytes;
  }
  return out.release();
}

MembershipIndex decode_membership_index(Bytes descriptor, const Root& root) {
  ByteReader in(descriptor);
  format::read_tag(in, kMembershipMagic);
  MembershipIndex index{.page_paths = in.word32(), .path_count = in.word64()};
  if (index.page_paths > kMaxPagePaths || index.path_count == 0 || index.path_count > UINT32_MAX) {
    corrupt("it claims {} paths, in pages of {}", index.path_count, index.page_paths);
  }
  const u32 page_count = in.word32();
  expect_field(in.word32(), root.manifests.size(), "its manifest count");
  const u8 source = in.byte();
  if (source != 1 && source != 2) corrupt("its identity source {} is unknown", source);
  index.identity_source = static_cast<IdentitySource>(source);
  in.expect_zeros(7);
  index.source_sha256 = in.array<32>();
  index.totals = {in.word64(), in.word64(), in.word64(), {in.word64(), in.word64()}};
  read_catalog(in, page_count, root.data, index);
  index.directory = read_directory(in, root);
  in.expect_end();
  return index;
}

void expect_same_source(const MembershipIndex& index, const format::Metadata* metadata) {
  if (metadata == nullptr || metadata->source_sha256 != index.source_sha256) {
    corrupt("its path names and its metadata do not come from the same graph");
  }
}

void write_member_directory_page(ByteWriter& out, std::span<const MemberSlot> slots) {
  ByteWriter body;
  for (const MemberSlot& slot : slots) {
    body.word64(slot.group_count);
    format::write_locator(body, slot.page);
  }
  body.zeros(kPageBytes - kDirectoryHeadBytes - body.size());
  format::write_tag(out, kDirectoryMagic);
  out.word32(static_cast<u32>(slots.size()));
  out.raw(check_of(body.bytes()));
  out.raw(body.bytes());
}

MemberDirectoryPage decode_member_directory_page(Bytes bytes, ByteRange data) {
  return at_place([] { return "a directory page of path names"; },
                  [&] {
                    ByteReader in(bytes);
                    format::read_tag(in, kDirectoryMagic);
                    const u32 count = in.word32();
                    const Check check = in.array<16>();
                    format::verify_check(in.rest(), check);
                    MemberDirectoryPage page{std::vector<MemberSlot>(in.fitting(count, 8 + format::kLocatorBytes))};
                    for (MemberSlot& slot : page.slots) slot = {in.word64(), format::read_locator(in, data)};
                    in.expect_zeros(in.remaining());
                    return page;
                  });
}

}  // namespace pngr::format1
