// Genes by position, in format 2. Bytes: docs/genes.md, "By position".
#pragma once
#include "format/genes.h"

namespace pngr::format {

inline constexpr std::string_view kGenePositionsType = "gene-places-v1--";

struct GenePageRef {
  std::string sample;
  std::string contig;
  Interval bases;  // from the first start of its genes to their greatest end
  Locator page;
};

struct GenePositions {
  std::vector<GenePageRef> pages;
  [[nodiscard]] size_t memory() const noexcept;
};

struct GenePage {
  std::vector<Gene> genes;
  [[nodiscard]] size_t memory() const noexcept;
};

// Each gene of `records` once, by position.
[[nodiscard]] std::vector<Gene> distinct_genes(std::span<const GeneRecord> records);

// Puts the pages of `genes`, which are in order, and returns the content of the descriptor.
[[nodiscard]] Buffer write_gene_positions(std::span<const Gene> genes, BlobSink& sink);

// These decode untrusted bytes. `pages` and `base` are as for `read_locator`.
[[nodiscard]] GenePositions decode_gene_positions(Bytes descriptor, ByteRange pages, u64 base);
[[nodiscard]] GenePage decode_gene_page(Bytes content, const GenePageRef& ref);

}  // namespace pngr::format
