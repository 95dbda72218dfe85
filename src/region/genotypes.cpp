#include "region/genotypes.h"

namespace pngr::region {

Genotyper::Genotyper(const Sites& sites, size_t haplotypes) : sites_(&sites), blank_(haplotypes) {}

void Genotyper::find_crossings(u32 site) {
  const std::vector<Crossing>& crossings = sites_->crossings;
  steady_ = {site, sites_->sites.size()};
  std::ranges::fill(blank_, kNoCall);
  repeated_.clear();
  for (u32 index = 0; index < crossings.size(); ++index) {
    const Crossing& crossing = crossings[index];
    if (crossing.end_site <= site) continue;
    steady_.end = std::min<u64>(steady_.end, crossing.first_site > site ? crossing.first_site : crossing.end_site);
    if (crossing.first_site > site) continue;
    blank_[crossing.haplotype] = blank_[crossing.haplotype] == kNoCall ? 0 : kCopiesDiffer;
    repeated_.push_back(index);
  }
  single_ =
      static_cast<u32>(std::erase_if(repeated_, [&](u32 index) { return blank_[crossings[index].haplotype] == 0; }));
}

const Genotypes& Genotyper::at(u32 site) {
  if (site < steady_.start || site >= steady_.end) find_crossings(site);
  const std::vector<Call>& calls = sites_->sites[site].calls;
  auto& [alleles, copies, counts] = genotypes_;
  alleles = blank_;
  counts.assign(sites_->sites[site].alleles.size(), 0);
  counts[0] = single_;
  for (const Call call : calls) {
    std::int32_t& allele = alleles[sites_->crossings[call.crossing].haplotype];
    if (allele != 0) continue;
    allele = static_cast<std::int32_t>(call.allele);
    --counts[0];
    ++counts[call.allele];
  }

  copies.clear();
  for (const u32 crossing : repeated_) {
    const auto call = std::ranges::lower_bound(calls, crossing, {}, &Call::crossing);
    const Crossing& own = sites_->crossings[crossing];
    copies.push_back(
        {own.haplotype, call != calls.end() && call->crossing == crossing ? call->allele : 0, own.inserted});
  }
  for (auto first = copies.begin(); first != copies.end();) {
    const auto end = std::find_if(first, copies.end(), [&](Copy copy) { return copy.haplotype != first->haplotype; });
    const Copy lead = *std::ranges::min_element(first, end, {}, &Copy::inserted);
    if (std::all_of(first, end,
                    [&](Copy copy) { return copy.allele == lead.allele || copy.inserted != lead.inserted; })) {
      alleles[lead.haplotype] = static_cast<std::int32_t>(lead.allele);
      ++counts[lead.allele];
    }
    first = end;
  }
  return genotypes_;
}

}  // namespace pngr::region
