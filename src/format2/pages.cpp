#include "format2/pages.h"

#include "base/fail.h"
#include "format2/path_list.h"

namespace pngr::format2 {
namespace {

constexpr int kLevel = 3;

enum TileColumn : u8 { kTileFacts, kTileChecks, kTileColumnCount };
enum DirectoryColumn : u8 { kDirectorySpans = kTileColumnCount, kDirectoryColumnCount };
enum NameColumn : u8 { kNameIds = kPathColumns, kNameSpanSizes, kNameSpans, kNameColumnCount };

void write_tile_refs(std::span<const TileRef> tiles, std::span<ByteWriter> columns) {
  ByteWriter& out = columns[kTileFacts];
  TileRef previous;
  u64 next_id = 0;
  for (const TileRef& tile : tiles) {
    out.varint(tile.id - next_id);
    out.delta(tile.range.offset, previous.range.end());
    out.delta(tile.node_shift, previous.node_shift);
    out.delta(tile.first_path, previous.first_path);
    out.delta(tile.end_path, previous.end_path);
    out.varint(tile.range.length);
    columns[kTileChecks].raw(tile.check);
    previous = tile;
    next_id = tile.id + u64{1};
  }
}

std::vector<TileRef> read_tile_refs(Columns& columns, const Root& root) {
  ByteReader& in = columns[kTileFacts];
  std::vector<TileRef> tiles;
  tiles.reserve(columns[kTileChecks].remaining() / sizeof(Check));
  TileRef tile;
  for (u64 next_id = 0; !in.done(); next_id = tile.id + u64{1}) {
    const u64 id = next_id + in.varint32();
    tile.range.offset = in.delta(tile.range.end());
    tile.node_shift = in.delta(tile.node_shift);
    const u64 first_path = in.delta(tile.first_path);
    const u64 end_path = in.delta(tile.end_path);
    tile.range.length = in.varint();
    tile.check = columns[kTileChecks].array<sizeof(Check)>();
    if (id >= root.tile_count || first_path > end_path || end_path > root.path_count ||
        !ByteRange{0, root.data_size}.holds(tile.range)) {
      corrupt("its entry for tile {} lies outside the archive", id);
    }
    tile.id = static_cast<TileId>(id);
    tile.first_path = static_cast<PathId>(first_path);
    tile.end_path = static_cast<PathId>(end_path);
    tiles.push_back(tile);
  }
  return tiles;
}

void expect_full(size_t found, const PageTable& table, u32 page, u64 total) {
  const u64 expected = std::min(table.unit, total - (page * table.unit));
  if (found != expected) corrupt("it has {} entries, not {}", found, expected);
}

size_t paths_memory(std::span<const PathInfo> paths) noexcept {
  size_t bytes = 0;
  for (const PathInfo& path : paths) bytes += path_memory(path);
  return bytes;
}

}  // namespace

Check page_check(const Check& salt, u64 offset, Bytes frame) {
  ByteWriter place;
  place.raw(salt);
  place.word64(offset);
  return Blake3().add(frame).add(place.bytes()).check();
}

Bytes open_page(Bytes stored, const Root& root, u64 offset) {
  ByteReader in(stored);
  const auto check = in.array<sizeof(Check)>();
  if (page_check(root.salt, offset, in.rest()) != check) corrupt("its checksum does not match");
  return in.rest();
}

Buffer encode_directory_page(const DirectoryPage& page) {
  std::array<ByteWriter, kDirectoryColumnCount> columns;
  write_tile_refs(page.tiles, columns);
  columns[kDirectorySpans].raw(pack_spans(page.spans, kExactGrain));
  return pack_columns(columns, kLevel);
}

DirectoryPage decode_directory_page(Bytes frame, u64 most, const Root& root, const Reference& reference) {
  Columns in(frame, kDirectoryColumnCount, most);
  const Bytes spans = in[kDirectorySpans].take(in[kDirectorySpans].remaining());
  DirectoryPage page{unpack_spans(spans, reference.info.length, root.tile_count), read_tile_refs(in, root)};
  in.expect_end();
  return page;
}

Buffer encode_tile_page(std::span<const TileRef> tiles) {
  std::array<ByteWriter, kTileColumnCount> columns;
  write_tile_refs(tiles, columns);
  return pack_columns(columns, kLevel);
}

TilePage decode_tile_page(Bytes frame, u64 most, const Root& root, u32 page) {
  Columns in(frame, kTileColumnCount, most);
  TilePage found{read_tile_refs(in, root)};
  in.expect_end();
  expect_full(found.tiles.size(), root.tiles, page, root.tile_count);
  if (found.tiles.front().id != page * root.tiles.unit ||
      found.tiles.back().id != found.tiles.front().id + found.tiles.size() - 1) {
    corrupt("it lists the tiles of another page");
  }
  return found;
}

size_t CatalogPage::memory() const noexcept { return paths_memory(paths); }

Buffer encode_catalog_page(std::span<const PathInfo> paths) {
  std::array<ByteWriter, kPathColumns> columns;
  for (const PathInfo& path : paths) write_path(path, columns);
  return pack_columns(columns, kLevel);
}

CatalogPage decode_catalog_page(Bytes frame, u64 most, const Root& root, u32 page) {
  Columns in(frame, kPathColumns, most);
  CatalogPage found{read_paths(in)};
  in.expect_end();
  expect_full(found.paths.size(), root.catalog, page, root.path_count);
  return found;
}

size_t NamePage::memory() const noexcept {
  size_t bytes = heap_bytes(ids, spans) + paths_memory(paths);
  for (const Buffer& packed : spans) bytes += packed.size();
  return bytes;
}

u32 name_page_of(std::string_view key, u32 page_count) {
  return static_cast<u32>(load<u64>(check_of(as_bytes(key)).data()) % page_count);
}

Buffer encode_name_page(std::span<const PathId> ids, std::span<const PathInfo> paths, std::span<const Buffer> spans) {
  std::array<ByteWriter, kNameColumnCount> columns;
  PathId next_id = 0;
  for (const PathId id : ids) {
    write_path(paths[id], columns);
    columns[kNameIds].varint(id - next_id);
    columns[kNameSpanSizes].varint(spans[id].size());
    columns[kNameSpans].raw(spans[id]);
    next_id = id + 1;
  }
  return pack_columns(columns, kLevel);
}

NamePage decode_name_page(Bytes frame, u64 most, const Root& root) {
  Columns in(frame, kNameColumnCount, most);
  NamePage page{.paths = read_paths(in)};
  for (u64 id = 0; page.ids.size() < page.paths.size(); ++id) {
    id += in[kNameIds].varint32();
    if (id >= root.path_count) corrupt("it lists path {}, but the archive has {}", id, root.path_count);
    page.ids.push_back(static_cast<PathId>(id));
    const Bytes spans = in[kNameSpans].take(in[kNameSpanSizes].varint());
    page.spans.emplace_back(spans.begin(), spans.end());
  }
  in.expect_end();
  return page;
}

}  // namespace pngr::format2
