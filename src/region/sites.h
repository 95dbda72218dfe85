// Top-level variant sites against the queried path, with their alleles and carriers. Definitions: docs/regions.md.
#pragma once
#include <memory>
#include <optional>

#include "region/passes.h"
#include "region/spine_text.h"

namespace pngr::region {

// One haplotype of one sample: a slot in a genotype.
struct Haplotype {
  std::string sample;  // a generic path is a sample of its own
  u32 number = 0;

  [[nodiscard]] std::string name() const;  // `sample#number`
  auto operator<=>(const Haplotype&) const = default;
};

[[nodiscard]] Haplotype haplotype_of(const PathInfo& path);

// Every haplotype of the archive that `samples` keeps, sorted, but for a sample that is just the path of all `regions`.
// One round, for the catalog.
[[nodiscard]] std::vector<Haplotype> genotyped_haplotypes(reader::Format2Reader& reader,
                                                          std::span<const Region> regions,
                                                          std::vector<std::string> samples);

inline constexpr std::string_view kInfoLetters = " ,;=%<>";  // escaped in VCF's INFO, where arrows are steps

struct Allele {
  SlicedText bases;      // upper case A, C, G, T and N, in the direction of the queried path; may be empty
  SlicedText traversal;  // the segments of its first carrier, with the shared ones around them: `>1>2>4`
};

// What one crossing of a site carries, if that is not the reference allele.
struct Call {
  u32 crossing;
  u32 allele;
};

struct Site {
  Interval bases;               // of the reference allele; empty for a pure insertion
  char base_before = 'N';       // VCF puts it in front when an allele is empty
  std::vector<Allele> alleles;  // the reference's first; at least two, all different
  std::vector<Call> calls;      // by crossing

  [[nodiscard]] bool needs_padding() const noexcept {
    return std::ranges::any_of(alleles, [](const Allele& allele) { return allele.bases.size == 0; });
  }
};

// A pass, as the sites that it crosses.
struct Crossing {
  u32 haplotype;  // index into the genotyped haplotypes
  u32 first_site;
  u32 end_site;
  bool inserted;  // a further copy in a tandem duplication, which the allele of another site spells
};

struct Sites {
  std::vector<Site> sites;          // ascending
  std::vector<Crossing> crossings;  // by haplotype
  std::vector<std::string> notes;
  std::shared_ptr<const void> texts;  // what the alleles are slices of
};

// Yields the sites that overlap a region, whole, about half a megabase at a time. The reader must outlive it.
class SiteFinder {
 public:
  SiteFinder(reader::Format2Reader& reader, Region region, u64 context, std::vector<Haplotype> haplotypes);
  SiteFinder(SiteFinder&&) noexcept;
  SiteFinder& operator=(SiteFinder&&) noexcept;
  ~SiteFinder();

  // A step in the sense of session.h. Nothing at the end.
  [[nodiscard]] std::optional<Sites> next();

 private:
  class Search;
  std::unique_ptr<Search> search_;
};

}  // namespace pngr::region
