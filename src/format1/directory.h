// Directory pages map reference coordinates to tiles. Each covers a fixed span of bases, so finding one takes a
// division and no search. Bytes: docs/format-1.md, "Directory pages".
#pragma once
#include "format1/root.h"

namespace pngr::format1 {

inline constexpr size_t kMaxPageEntries = 72;

struct Entry {
  Interval core;  // the bases that the tile answers for
  format::Locator payload;
  bool operator==(const Entry&) const = default;
};

struct DirectoryPage {
  std::vector<Entry> entries;  // by core; exact repeats are allowed
  [[nodiscard]] size_t memory() const noexcept { return heap_bytes(entries); }
};

// Decodes page number `page` of `manifest` from untrusted bytes. Every payload lies within `data`.
[[nodiscard]] DirectoryPage decode_directory_page(Bytes bytes, const Manifest& manifest, u64 page, ByteRange data);
void write_directory_page(ByteWriter& out, u64 bucket_start, std::span<const Entry> entries);

// Those of `entries`, which are sorted, that belong to page `page` of `manifest`.
[[nodiscard]] std::span<const Entry> page_entries(std::span<const Entry> entries, const Manifest& manifest, u64 page);

// "tile sample#contig:start-end (N bytes at offset M)", for messages.
[[nodiscard]] std::string tile_label(const Manifest& manifest, const Entry& entry);

}  // namespace pngr::format1
