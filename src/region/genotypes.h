// Who carries which allele of a site.
#pragma once
#include "region/sites.h"

namespace pngr::region {

inline constexpr std::int32_t kNoCall = -1;        // the haplotype does not cross the site
inline constexpr std::int32_t kCopiesDiffer = -2;  // it crosses more than once, with different alleles

// One of several crossings of a site by one haplotype.
struct Copy {
  u32 haplotype;
  u32 allele;
  bool inserted;  // as in Crossing; beside a copy that is not, it has no say in the genotype
};

struct Genotypes {
  std::vector<std::int32_t> alleles;  // for each haplotype
  std::vector<Copy> copies;           // by haplotype; only of those that cross more than once
  std::vector<u32> counts;            // for each allele, the haplotypes that have it in `alleles`
};

// Quickest when it is asked for sites in order. `sites` must outlive it.
class Genotyper {
 public:
  Genotyper(const Sites& sites, size_t haplotypes);

  // Valid until the next call.
  [[nodiscard]] const Genotypes& at(u32 site);

 private:
  void find_crossings(u32 site);

  const Sites* sites_;
  Interval steady_;                  // the sites that have the same crossings as the last one
  std::vector<std::int32_t> blank_;  // their genotypes, were every allele the reference's
  std::vector<u32> repeated_;        // their crossings by haplotypes that have several
  u32 single_ = 0;                   // the haplotypes that have one
  Genotypes genotypes_;
};

}  // namespace pngr::region
