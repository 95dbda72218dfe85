// The names of all paths of the source, in pages. Bytes: docs/format-1.md, "Path membership".
#pragma once
#include "base/types.h"
#include "graph/path_info.h"

namespace pngr::format1 {

inline constexpr u32 kCatalogPagePaths = 1024;

struct CatalogPath {
  std::string canonical_name;
  PathInfo info;  // `start` is the GBWT's fragment field; there is no length
  bool operator==(const CatalogPath&) const = default;
};

struct CatalogPage {
  Interval ids;
  std::vector<CatalogPath> paths;
  [[nodiscard]] size_t memory() const noexcept;
};

// `SAMPLE#HAPLOTYPE#CONTIG`, and `#fragment=START` unless that is 0.
[[nodiscard]] std::string canonical_name(const PathInfo& path);

[[nodiscard]] Buffer encode_catalog_page(std::span<const PathInfo> paths, u64 first_id);
// `ids` are those that the descriptor gives the page.
[[nodiscard]] CatalogPage decode_catalog_page(Bytes content, Interval ids);

}  // namespace pngr::format1
