// What only format 2 can say: each haplotype's copy of a region, and who carries which variant.
#include "region/genotypes.h"
#include "region/pass_finder.h"
#include "region/speller.h"
#include "wasm/regions.h"

namespace pngr::wasm {
namespace {

constexpr size_t kPartBases = size_t{4} << 20;

void write_region(JsonWriter& json, const region::Region& region) {
  write_stretch(json.key("region").begin_object(), region.info(), region.bases);
  json.end_object();
}

struct Rows {
  Rows(Call& call, const Arguments& arguments)
      : reader(format2_reader(call, "named haplotypes")),
        region(read_region(call, arguments)),
        finder(reader, region, {read_context(arguments), arguments.texts("samples"), arguments.flag("sequences")}) {}

  reader::Format2Reader reader;
  region::Region region;
  region::PassFinder finder;
  std::optional<region::Passes> found;
  std::optional<region::Speller> speller;
};

void write_row(JsonWriter& json, const region::Passes& found, const region::Spelling& row) {
  write_stretch(json.begin_object(), found.info(*row.pass), row.bases);
  json.field("strand", row.turned ? "-" : "+").end_object();
}

// The sequences come end to end as bytes, in parts of any length. The last part says which rows they are.
void haplotypes(Call& call, const Arguments& arguments, Reply& reply) {
  auto& rows = call.state<Rows>([&] { return Rows(call, arguments); });
  if (!rows.found) rows.found = rows.finder.finish();
  if (arguments.flag("sequences") && !rows.speller)
    rows.speller.emplace(rows.reader, *rows.found, row_spellings(*rows.found));
  if (rows.speller && !rows.speller->done()) {
    rows.speller->prepare();
    std::string bases;
    rows.speller->write(bases, kPartBases, [](size_t) {}, [](size_t) {});
    reply.bytes("bases", as_bytes(bases));
    call.more();
    return;
  }
  JsonWriter& json = reply.json().key("rows").begin_array();
  for (const region::Spelling& row : row_spellings(*rows.found)) write_row(json, *rows.found, row);
  write_region(json.end_array().field("notes", rows.found->notes), rows.region);
  write_trace(call, arguments, reply);
}

struct Variants {
  Variants(Call& call, const Arguments& arguments)
      : reader(format2_reader(call, "variants")),
        region(read_region(call, arguments)),
        haplotypes(region::genotyped_haplotypes(reader, {&region, 1}, arguments.texts("samples"))),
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

const Operation kHaplotypes("haplotypes", haplotypes);
const Operation kVariants("variants", variants);

}  // namespace
}  // namespace pngr::wasm
