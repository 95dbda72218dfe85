#include "format1/root.h"

#include <numeric>
#include <tuple>

#include "base/fail.h"
#include "format/locator.h"

namespace pngr::format1 {
namespace {

constexpr size_t kManifestBytes = 88;  // without the letters of its names

Manifest read_manifest(ByteReader& in) {
  Manifest manifest{std::string(format::read_text(in)), std::string(format::read_text(in))};
  manifest.bases = {in.word64(), in.word64()};
  manifest.grid_start = in.word64();
  manifest.window_size = in.word64();
  manifest.bucket_span = in.word64();
  manifest.first_page = in.word64();
  const u64 page_count = in.word64();
  manifest.entry_count = in.word64();
  manifest.codec = format::codec_from_byte(in.byte());
  in.expect_zeros(7);
  if (manifest.sample.empty() || manifest.contig.empty()) corrupt("a name is empty");
  if (manifest.bases.empty() || manifest.grid_start > manifest.bases.start) corrupt("its bounds are out of order");
  if (manifest.window_size == 0 || manifest.bucket_span == 0) corrupt("its window size or its bucket span is 0");
  format::expect_field(page_count, manifest.page_count(), "its page count");
  return manifest;
}

void write_manifest(ByteWriter& out, const Manifest& manifest) {
  format::write_text(out, manifest.sample);
  format::write_text(out, manifest.contig);
  for (const u64 field : {manifest.bases.start, manifest.bases.end, manifest.grid_start, manifest.window_size,
                          manifest.bucket_span, manifest.first_page, manifest.page_count(), manifest.entry_count}) {
    out.word64(field);
  }
  out.byte(static_cast<u8>(manifest.codec));
  out.zeros(7);
}

u64 pages_end(const Manifest& manifest) {
  return checked_add(manifest.first_page, checked_multiply(manifest.page_count(), kPageBytes));
}

std::vector<u32> order_by_name(std::span<const Manifest> manifests) {
  std::vector<u32> order(manifests.size());
  std::iota(order.begin(), order.end(), 0);
  const auto key = [&](u32 place) {
    return std::tie(manifests[place].contig, manifests[place].sample, manifests[place].bases);
  };
  std::ranges::sort(order, {}, key);
  if (std::ranges::adjacent_find(order, {}, key) != order.end()) {
    corrupt("the root: two manifests describe the same stretch of a reference");
  }
  return order;
}

std::vector<Manifest> read_manifests(Bytes bytes, const Header& header) {
  ByteReader in(bytes);
  std::vector<Manifest> manifests(in.fitting(in.word64(), kManifestBytes));
  u64 next_page = header.tables().end();
  u64 entries = 0;
  for (Manifest& manifest : manifests) {
    at_place([&] { return text("manifest {}", &manifest - manifests.data()); },
             [&] {
               manifest = read_manifest(in);
               format::expect_field(manifest.first_page, next_page, "the offset of its first page");
               next_page = pages_end(manifest);
               entries = checked_add(entries, manifest.entry_count);
             });
  }
  in.expect_end();
  format::expect_field(header.data_offset, next_page, "the header's data offset");
  format::expect_field(header.entry_count, entries, "the header's count of directory entries");
  return manifests;
}

}  // namespace

std::string Manifest::label(Interval part) const { return text("{}#{}:{}-{}", sample, contig, part.start, part.end); }

const format::Locator* Root::extension(std::string_view type) const noexcept {
  const auto found = std::ranges::find(extensions, type, &Extension::type);
  return found == extensions.end() ? nullptr : &found->descriptor;
}

std::span<const u32> Root::named(std::string_view sample, std::string_view contig) const {
  using Name = std::pair<std::string_view, std::string_view>;
  return std::ranges::equal_range(by_name, Name(contig, sample), {},
                                  [&](u32 place) { return Name(manifests[place].contig, manifests[place].sample); });
}

size_t Root::memory() const noexcept { return heap_bytes(manifests, extensions, by_name) + header.root_length; }

Root decode_root(const Header& header, Bytes tables, u64 file_size) {
  Root root{header, {header.data_offset, file_size - header.data_offset}};
  const auto root_length = static_cast<size_t>(header.root_length);
  root.manifests =
      at_place([] { return "the root"; }, [&] { return read_manifests(tables.first(root_length), header); });
  root.by_name = order_by_name(root.manifests);
  if (header.table_length != 0) {
    root.extensions = at_place([] { return "the extension table"; },
                               [&] { return decode_extensions(tables.subspan(root_length), root.data); });
  }
  return root;
}

Header lay_out(std::span<Manifest> manifests, size_t extension_count) {
  Header header{.root_length = 8, .table_length = extension_table_bytes(extension_count)};
  for (const Manifest& manifest : manifests) {
    header.root_length += kManifestBytes + manifest.sample.size() + manifest.contig.size();
  }
  header.data_offset = header.tables().end();
  for (Manifest& manifest : manifests) {
    manifest.first_page = header.data_offset;
    header.data_offset = pages_end(manifest);
    header.entry_count += manifest.entry_count;
  }
  return header;
}

Buffer encode_root(const Header& header, std::span<const Manifest> manifests, std::vector<Extension> extensions) {
  ByteWriter out;
  write_header(out, header);
  out.word64(manifests.size());
  for (const Manifest& manifest : manifests) write_manifest(out, manifest);
  write_extensions(out, std::move(extensions));
  return out.release();
}

}  // namespace pngr::format1
