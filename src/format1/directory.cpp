#include "format1/directory.h"

#include <tuple>

#include "base/fail.h"
#include "format/locator.h"

namespace pngr::format1 {
namespace {

constexpr u32 kEntryBytes = 56;
constexpr size_t kPageHeadBytes = 16;

auto sort_key(const Entry& entry) {
  return std::tie(entry.core, entry.payload.range, entry.payload.decoded_length, entry.payload.check);
}

DirectoryPage read_page(ByteReader in, Interval bucket, format::Codec codec, ByteRange data) {
  DirectoryPage page;
  const u32 count = in.word32();
  if (count > kMaxPageEntries) corrupt("it claims {} entries, but holds at most {}", count, kMaxPageEntries);
  format::expect_field(in.word32(), kEntryBytes, "its entry size");
  format::expect_field(in.word64(), bucket.start, "its first coordinate");
  page.entries.resize(count);
  for (Entry& entry : page.entries) {
    entry.core = {in.word64(), in.word64()};
    entry.payload = {{in.word64(), in.word64()}, in.word64(), codec, in.array<16>()};
    if (entry.core.empty() || entry.core.clipped(bucket) != entry.core) {
      corrupt("it lists a tile for {}-{}, which is not its own", entry.core.start, entry.core.end);
    }
    format::check_locator(entry.payload, data);
  }
  in.expect_zeros(in.remaining());
  if (!std::ranges::is_sorted(page.entries, {}, sort_key)) corrupt("its entries are out of order");
  return page;
}

}  // namespace

DirectoryPage decode_directory_page(Bytes bytes, const Manifest& manifest, u64 page, ByteRange data) {
  const Interval bucket = manifest.bucket(page);
  return at_place([&] { return text("the directory page of {}", manifest.label(bucket)); },
                  [&] { return read_page(ByteReader(bytes), bucket, manifest.codec, data); });
}

void write_directory_page(ByteWriter& out, u64 bucket_start, std::span<const Entry> entries) {
  out.word32(static_cast<u32>(entries.size()));
  out.word32(kEntryBytes);
  out.word64(bucket_start);
  for (const auto& [core, payload] : entries) {
    for (const u64 field : {core.start, core.end, payload.range.offset, payload.range.length, payload.decoded_length}) {
      out.word64(field);
    }
    out.raw(payload.check);
  }
  out.zeros(kPageBytes - kPageHeadBytes - (entries.size() * kEntryBytes));
}

std::span<const Entry> page_entries(std::span<const Entry> entries, const Manifest& manifest, u64 page) {
  const Interval bucket = manifest.bucket(page);
  const auto start = [](const Entry& entry) { return entry.core.start; };
  return {std::ranges::lower_bound(entries, bucket.start, {}, start),
          std::ranges::lower_bound(entries, bucket.end, {}, start)};
}

std::string tile_label(const Manifest& manifest, const Entry& entry) {
  return text("tile {} ({} bytes at offset {})", manifest.label(entry.core), entry.payload.range.length,
              entry.payload.range.offset);
}

}  // namespace pngr::format1
