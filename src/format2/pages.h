// The four kinds of index page. Each is found by arithmetic from the root and carries its own checksum.
// Bytes: docs/format-2.md, "Pages". The encoders return frames; the decoders take untrusted frames, which may
// decode to `most` bytes.
#pragma once
#include "format2/root.h"
#include "format2/spans.h"

namespace pngr::format2 {

// What a stored page starts with. `offset` counts from the start of the data.
[[nodiscard]] Check page_check(const Check& salt, u64 offset, Bytes frame);
// Verifies a stored page and returns its frame.
[[nodiscard]] Bytes open_page(Bytes stored, const Root& root, u64 offset);

// The spans of a reference that overlap one stretch of it, and where those tiles and their neighbours are stored.
struct DirectoryPage {
  std::vector<TileSpan> spans;
  std::vector<TileRef> tiles;  // by id
  [[nodiscard]] size_t memory() const noexcept { return heap_bytes(spans, tiles); }
};
[[nodiscard]] Buffer encode_directory_page(const DirectoryPage& page);
[[nodiscard]] DirectoryPage decode_directory_page(Bytes frame, u64 most, const Root& root, const Reference& reference);

// Consecutive tiles.
struct TilePage {
  std::vector<TileRef> tiles;
  [[nodiscard]] size_t memory() const noexcept { return heap_bytes(tiles); }
};
[[nodiscard]] Buffer encode_tile_page(std::span<const TileRef> tiles);
[[nodiscard]] TilePage decode_tile_page(Bytes frame, u64 most, const Root& root, u32 page);

// Consecutive paths.
struct CatalogPage {
  std::vector<PathInfo> paths;
  [[nodiscard]] size_t memory() const noexcept;
};
[[nodiscard]] Buffer encode_catalog_page(std::span<const PathInfo> paths);
[[nodiscard]] CatalogPage decode_catalog_page(Bytes frame, u64 most, const Root& root, u32 page);

// The paths that the root does not list and whose keys fall on this page, by id, with their packed spans.
struct NamePage {
  std::vector<PathId> ids;
  std::vector<PathInfo> paths;
  std::vector<Buffer> spans;
  [[nodiscard]] size_t memory() const noexcept;
};
// `key` is a `name_key`, and `page_count` is not 0.
[[nodiscard]] u32 name_page_of(std::string_view key, u32 page_count);
// `paths` and `spans` are indexed by the `ids`.
[[nodiscard]] Buffer encode_name_page(std::span<const PathId> ids, std::span<const PathInfo> paths,
                                      std::span<const Buffer> spans);
[[nodiscard]] NamePage decode_name_page(Bytes frame, u64 most, const Root& root);

}  // namespace pngr::format2
