// Variant sites, and who carries which allele.
#include "region/genotypes.h"
#include "region/resolve.h"
#include "wasm/regions.h"

namespace pngr::wasm {
namespace {

struct Variants {
  Variants(Call& call, const Arguments& arguments)
      : reader(format2_reader(call, "variants")),
        region(read_region(call, arguments)),
        haplotypes(region::genotyped_haplotypes(reader, {&region, 1},
                                                region::resolve_samples(reader, arguments.texts("samples")))),
        finder(reader, region, read_context(arguments), haplotypes) {}

  reader::Format2Reader reader;
  region::Region region;
  std::vector<region::Haplotype> haplotypes;
  region::SiteFinder finder;
};

void write_site(JsonWriter& json, const region::Site& site, const region::Genotypes& genotypes) {
  json.begin_object().field("start", site.bases.start).field("end", site.bases.end).key("alleles").begin_array();
  for (size_t index = 0; index < site.alleles.size(); ++index) {
    json.begin_object()
        .field("sequence", site.alleles[index].bases.joined())
        .field("traversal", site.alleles[index].traversal.joined());
    json.field("count", genotypes.counts[index]).end_object();
  }
  json.end_array().key("copies").begin_array();
  for (const region::Copy copy : genotypes.copies) {
    json.begin_object().field("haplotype", copy.haplotype).field("allele", copy.allele).end_object();
  }
  json.end_array().end_object();
}

void variants(Call& call, const Arguments& arguments, Reply& reply) {
  auto& state = call.state<Variants>([&] { return Variants(call, arguments); });
  std::optional<region::Sites> next = state.finder.next();
  const region::Sites part = next ? std::move(*next) : region::Sites{};
  region::Genotyper genotyper(part, state.haplotypes.size());
  std::vector<std::int32_t> alleles;
  JsonWriter& json = reply.json().field("notes", part.notes).key("sites").begin_array();
  for (u32 site = 0; site < part.sites.size(); ++site) {
    const region::Genotypes& genotypes = genotyper.at(site);
    write_site(json, part.sites[site], genotypes);
    alleles.insert(alleles.end(), genotypes.alleles.begin(), genotypes.alleles.end());
  }
  json.end_array();
  reply.column("genotypes", std::move(alleles));
  if (next) {
    call.more();
    return;
  }
  json.key("haplotypes").begin_array();
  for (const region::Haplotype& haplotype : state.haplotypes) json.value(haplotype.name());
  write_region(json.end_array(), state.region);
  write_trace(call, arguments, reply);
}

const Operation kVariants("variants", variants);

}  // namespace
}  // namespace pngr::wasm
