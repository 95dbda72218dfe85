// The header and root of format 2: all that a reader knows after its first read. Bytes: docs/format-2.md.
#pragma once
#include "format/blob.h"
#include "graph/path_info.h"
#include "graph/tile.h"

namespace pngr::format2 {

inline constexpr std::string_view kMagic = "PNGRNG02";
inline constexpr u64 kHeaderSize = 80;
inline constexpr u64 kMaxFrontSize = 16384;  // the header and what lies between it and the data

// Where a tile is stored, and the bases that its numbers count from. Merging archives changes only these.
struct TileRef {
  TileId id = 0;
  ByteRange range;  // from the start of the data
  Check check{};
  PathId first_path = 0;  // its pieces are on paths from this one up to `end_path`
  PathId end_path = 0;
  u64 node_shift = 0;  // added to every node id in the tile
  bool operator==(const TileRef&) const = default;
};

// A path that has a directory.
struct Reference {
  PathId path = 0;
  PathInfo info;
  u32 first_page = 0;
};

// An optional part of the archive: genes, summaries, provenance.
struct Section {
  std::string type;
  format::Locator descriptor;  // its offset, and those of the locators inside it, count from the start of the data
};

// Pages that lie end to end.
struct PageTable {
  u64 unit = 1;                // bases, paths or tiles in a page; 1 in the name index
  std::vector<u64> starts{0};  // from the start of the data: of each page, and where the last ends

  [[nodiscard]] u32 size() const noexcept { return static_cast<u32>(starts.size() - 1); }
  [[nodiscard]] ByteRange page(u32 index) const noexcept { return {starts[index], starts[index + 1] - starts[index]}; }
};

struct Header {
  u64 file_size = 0;
  u64 data_offset = 0;
  ByteRange root;  // from the start of the file: right after the header if it fits there, else at the file's end
  Check root_check{};

  [[nodiscard]] static size_t memory() noexcept { return 0; }
};

// How much of its source an archive holds.
enum class Coverage : u8 { whole = 0, components = 1, region = 2 };

struct Root {
  u64 data_offset = 0;
  u64 data_size = 0;
  u64 window_size = 0;
  u32 tile_count = 0;
  u32 path_count = 0;
  u64 node_count = 0;
  u64 base_count = 0;
  // The first is the one that a bare contig name means. kGenericSample may be among them.
  std::vector<std::string> reference_samples;
  std::vector<std::string> tagged_samples;  // the source's own reference tag, for `export`
  // The longest reference paths, with all fragments of each, by id. Any others are found like haplotypes.
  std::vector<Reference> references;
  std::vector<Section> sections;

  Check salt{};  // goes into each page's checksum, so that a page of another archive fails it
  PageTable directory;
  PageTable catalog;
  PageTable tiles;
  PageTable names;

  NodeId first_node = 0;  // every node id is at least this and less than `end_node`
  NodeId end_node = 0;
  Coverage coverage = Coverage::whole;

  [[nodiscard]] const Section* section(std::string_view type) const noexcept;
  [[nodiscard]] size_t memory() const noexcept;
};

// The file up to `header.data_offset`. `root` is included if the header places it there.
[[nodiscard]] Buffer encode_front(const Header& header, Bytes root);
[[nodiscard]] Buffer encode_root(const Root& root);

// These verify and decode untrusted bytes. `head` is the first kMaxFrontSize bytes, or all of a shorter file.
[[nodiscard]] Header decode_header(Bytes head);
// The tables and sections of the result lie within the data, and the tables have the pages that the counts call for.
[[nodiscard]] Root decode_root(Bytes stored, const Header& header);

}  // namespace pngr::format2
