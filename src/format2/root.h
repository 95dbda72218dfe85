// The header and root of format 2: all that a reader knows after its first read. Bytes: docs/format-2.md.
#pragma once
#include "format/blob.h"
#include "graph/path_info.h"
#include "graph/tile.h"

namespace pngr::format2 {

inline constexpr std::string_view kMagic = "PNGRNG02";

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

struct Root {
  u64 data_offset = 0;
  u64 window_size = 0;
  u32 tile_count = 0;
  u32 path_count = 0;
  u64 node_count = 0;
  u64 base_count = 0;
  // The first is the one that a bare contig name means. kGenericSample may be among them.
  std::vector<std::string> reference_samples;
  std::vector<std::string> tagged_samples;  // the source's own reference tag, for `export`
  // The longest reference paths, with all fragments of each. Any others are found like haplotypes.
  std::vector<Reference> references;
  std::vector<Section> sections;

  [[nodiscard]] const Section* section(std::string_view type) const noexcept;
  [[nodiscard]] size_t memory() const noexcept;
};

}  // namespace pngr::format2
