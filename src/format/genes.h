// Genes by name. Both formats store the same leaves and descriptor. Bytes: docs/genes.md.
#pragma once
#include <string>

#include "base/fail.h"
#include "format/blob.h"

namespace pngr::format {

inline constexpr std::string_view kGeneNamesType = "named-loci-v1---";

enum class Strand : u8 { unknown = 0, forward = 1, reverse = 2 };

[[nodiscard]] constexpr std::string_view strand_name(Strand strand) noexcept {
  if (strand == Strand::unknown) return "unknown";
  return strand == Strand::forward ? "forward" : "reverse";
}

// Ordered by position.
struct Gene {
  std::string sample;
  std::string contig;
  Interval bases;
  std::string id;
  std::string name;  // for display; the id if it has no other
  std::string type;
  Strand strand = Strand::unknown;

  [[nodiscard]] size_t memory() const noexcept { return heap_bytes(sample, contig, id, name, type); }
  auto operator<=>(const Gene&) const = default;
};

// One of the names under which a gene is found.
struct GeneRecord {
  std::string key;  // `gene_key(matched_name)`
  std::string matched_name;
  Gene gene;
  bool operator==(const GeneRecord&) const = default;
};

// All that an archive knows of genes.
struct GeneSet {
  std::string file_name;  // of the annotation file, without its folder
  Digest sha256{};        // of that file
  std::vector<GeneRecord> records;
};

// `name` without the white space around it, and with A-Z lowered.
[[nodiscard]] std::string gene_key(std::string_view name);

// A `corrupt` error unless every text is given, there are bases, and the strand is one of the three.
void check_gene(const Gene& gene);

struct GeneFence {
  std::string first_key;
  std::string last_key;
  u64 count = 0;
  Locator leaf;
};

struct GeneNames {
  std::string file_name;
  Digest sha256{};
  u64 record_count = 0;
  std::vector<GeneFence> fences;  // ascending; a key is in one leaf only

  // The leaves that may hold `key`, or with `prefix` any key that starts with it.
  [[nodiscard]] std::span<const GeneFence> find(std::string_view key, bool prefix) const;
  [[nodiscard]] size_t memory() const noexcept;
};

struct GeneLeaf {
  std::vector<GeneRecord> records;
  [[nodiscard]] size_t memory() const noexcept;
};

// Readers cache a page by its range, so a descriptor must not list one twice.
template <class Entry>
void expect_distinct_pages(const std::vector<Entry>& entries, Locator Entry::* page) {
  std::vector<u64> offsets;
  offsets.reserve(entries.size());
  for (const Entry& entry : entries) offsets.push_back((entry.*page).range.offset);
  sort_unique(offsets);
  if (offsets.size() != entries.size()) corrupt("it lists one page twice");
}

// Sorts the records as the leaves hold them, and drops repeats.
void sort_gene_records(std::vector<GeneRecord>& records);

// Puts the leaves of `genes`, whose records are sorted, and returns the content of the descriptor.
[[nodiscard]] Buffer write_gene_names(const GeneSet& genes, BlobSink& sink);

// These decode untrusted bytes. `pages` and `base` are as for `read_locator`.
[[nodiscard]] GeneNames decode_gene_names(Bytes descriptor, ByteRange pages, u64 base);
[[nodiscard]] GeneLeaf decode_gene_leaf(Bytes content, const GeneFence& fence);

}  // namespace pngr::format
