// The root of format 1, with the header and the extension table: all that a reader knows after its first read.
// Bytes: docs/format-1.md, "Root".
#pragma once
#include "format1/extensions.h"
#include "format1/header.h"

namespace pngr::format1 {

inline constexpr u64 kPageBytes = 4096;

// One stretch of one reference path. Page i of its directory lists the tiles of bucket i.
struct Manifest {
  std::string sample;
  std::string contig;
  Interval bases;
  u64 grid_start = 0;  // where bucket 0 begins
  u64 window_size = 0;
  u64 bucket_span = 0;
  u64 first_page = 0;  // an offset in the file
  u64 entry_count = 0;
  format::Codec codec = format::Codec::zstd3;

  [[nodiscard]] u64 page_count() const noexcept { return ceil_div(bases.end - grid_start, bucket_span); }
  [[nodiscard]] u64 page_of(u64 coordinate) const noexcept { return (coordinate - grid_start) / bucket_span; }
  [[nodiscard]] ByteRange page_range(u64 page) const noexcept { return {first_page + (page * kPageBytes), kPageBytes}; }
  // Ends with the manifest at the latest. `page < page_count()`.
  [[nodiscard]] Interval bucket(u64 page) const noexcept {
    const u64 start = grid_start + (page * bucket_span);
    return {start, start + std::min(bucket_span, bases.end - start)};
  }
  // "sample#contig:start-end", for messages.
  [[nodiscard]] std::string label(Interval part) const;
};

struct Root {
  Header header;
  ByteRange data;  // where payloads and extensions lie
  std::vector<Manifest> manifests;
  std::vector<Extension> extensions;
  std::vector<u32> by_name;  // the places of the manifests, ordered by contig, sample and bases

  // The places of the manifests of this name, by their bases.
  [[nodiscard]] std::span<const u32> named(std::string_view sample, std::string_view contig) const;
  [[nodiscard]] const format::Locator* extension(std::string_view type) const noexcept;  // null if absent
  [[nodiscard]] size_t memory() const noexcept;
};

// `tables` are the bytes at `header.tables()`.
[[nodiscard]] Root decode_root(const Header& header, Bytes tables, u64 file_size);

// Sets each `first_page`, and returns the header of an archive with these manifests and so many extensions.
Header lay_out(std::span<Manifest> manifests, size_t extension_count);
// All that comes before the directory pages.
[[nodiscard]] Buffer encode_root(const Header& header, std::span<const Manifest> manifests,
                                 std::vector<Extension> extensions);

}  // namespace pngr::format1
