#include "format1/path_catalog.h"

#include "base/fail.h"
#include "format/locator.h"

namespace pngr::format1 {
namespace {

constexpr std::string_view kCatalogMagic = "PNGPCP01";
constexpr size_t kLeastPathBytes = 9;

bool is_inside_character(std::string_view value, size_t at) noexcept {
  return at < value.size() && (static_cast<u8>(value[at]) & 0xC0) == 0x80;
}

// A string as the length of the prefix that it shares with the one before, and the rest.
void write_front_coded(ByteWriter& out, std::string& previous, std::string_view value) {
  if (!format::is_utf8(value)) fail(ErrorKind::unsupported, "the name \"{}\" is not UTF-8; use format 2", value);
  auto shared = static_cast<size_t>(std::ranges::mismatch(value, previous).in1 - value.begin());
  while (is_inside_character(value, shared)) --shared;
  out.varint(shared);
  out.short_text(value.substr(shared));
  previous = value;
}

std::string read_front_coded(ByteReader& in, const std::string& previous) {
  const u64 shared = in.varint();
  const std::string_view rest = in.short_text();
  if (shared > previous.size() || is_inside_character(previous, static_cast<size_t>(shared)) ||
      !format::is_utf8(rest)) {
    corrupt("a name is not UTF-8, or shares more than the name before it has");
  }
  return previous.substr(0, static_cast<size_t>(shared)).append(rest);
}

size_t letters(const CatalogPath& path) noexcept {
  return path.canonical_name.size() + path.info.sample.size() + path.info.contig.size();
}

}  // namespace

size_t CatalogPage::memory() const noexcept {
  size_t total = heap_bytes(paths);
  for (const CatalogPath& path : paths) total += letters(path);
  return total;
}

std::string canonical_name(const PathInfo& path) {
  const std::string name = text("{}#{}#{}", path.sample, path.haplotype, path.contig);
  return path.start == 0 ? name : text("{}#fragment={}", name, path.start);
}

Buffer encode_catalog_page(std::span<const PathInfo> paths, u64 first_id) {
  ByteWriter out;
  format::write_tag(out, kCatalogMagic);
  out.word32(static_cast<u32>(paths.size()));
  out.word64(first_id);
  CatalogPath previous;
  for (const PathInfo& path : paths) {
    write_front_coded(out, previous.canonical_name, canonical_name(path));
    write_front_coded(out, previous.info.sample, path.sample);
    write_front_coded(out, previous.info.contig, path.contig);
    out.varint(path.haplotype);
    out.varint(path.start);
    out.byte(static_cast<u8>(path.sense));
  }
  return out.release();
}

CatalogPage decode_catalog_page(Bytes content, Interval ids) {
  ByteReader in(content);
  format::read_tag(in, kCatalogMagic);
  format::expect_field(in.word32(), ids.length(), "its path count");
  format::expect_field(in.word64(), ids.start, "its first path id");
  CatalogPage page{ids, std::vector<CatalogPath>(in.fitting(ids.length(), kLeastPathBytes))};
  const CatalogPath none;
  const CatalogPath* previous = &none;
  u64 expanded = 0;
  for (CatalogPath& path : page.paths) {
    path.canonical_name = read_front_coded(in, previous->canonical_name);
    path.info.sample = read_front_coded(in, previous->info.sample);
    path.info.contig = read_front_coded(in, previous->info.contig);
    path.info.haplotype = in.varint32();
    path.info.start = in.varint();
    const u8 sense = in.byte();
    if (sense > static_cast<u8>(PathSense::haplotype)) corrupt("a path has the unknown sense {}", sense);
    path.info.sense = static_cast<PathSense>(sense);
    expanded += letters(path);
    if (expanded > format::kMaxPageBytes) {
      fail(ErrorKind::limit, "its names expand to more than {} bytes", format::kMaxPageBytes);
    }
    previous = &path;
  }
  in.expect_end();
  return page;
}

}  // namespace pngr::format1
