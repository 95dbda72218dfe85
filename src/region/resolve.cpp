#include "region/resolve.h"

#include <charconv>

#include "base/fail.h"
#include "base/name_list.h"
#include "reader/gene_search.h"
#include "region/catalog.h"
#include "region/passes.h"

namespace pngr::region {
namespace {

using Paths = std::vector<reader::NamedPath>;

// One way to cut a name into its parts.
struct Reading {
  std::string_view sample;
  std::optional<u32> haplotype;
  std::string_view contig;
};

// The likeliest first. A contig's own name may hold '#', so the whole name is also tried on each reference.
std::vector<Reading> readings(std::string_view name, std::span<const std::string> reference_samples) {
  std::vector<Reading> found;
  if (const size_t cut = name.find_first_of(name.find('#') == std::string_view::npos ? " \t" : "#");
      cut != std::string_view::npos) {
    const std::string_view rest = name.substr(cut + 1);
    u32 haplotype = 0;
    const auto [stop, error] = std::from_chars(rest.data(), rest.data() + rest.size(), haplotype);
    const std::string_view contig = rest.substr(static_cast<size_t>(stop - rest.data()));
    if (error == std::errc() && contig.starts_with('#')) {
      found.push_back({name.substr(0, cut), haplotype, contig.substr(1)});
    }
    found.push_back({name.substr(0, cut), std::nullopt, rest});
  }
  for (const std::string& sample : reference_samples) found.push_back({sample, std::nullopt, name});
  found.push_back({kGenericSample, std::nullopt, name});
  return found;
}

// Drops the paths that fail the test, unless all do.
template <class Test>
void prefer(Paths& paths, const Test& test) {
  if (std::ranges::none_of(paths, [&](const auto& path) { return test(path.info); })) return;
  std::erase_if(paths, [&](const auto& path) { return !test(path.info); });
}

std::vector<std::string> names_of(const Paths& paths) {
  std::vector<std::string> names;
  names.reserve(paths.size());
  for (const reader::NamedPath& path : paths) names.push_back(path.info.name());
  return names;
}

// The fragments of the one name among `paths` that is spelled most like the reading.
Fragments choose(Paths paths, const Reading& reading, std::string_view typed) {
  std::erase_if(paths, [&](const auto& path) {
    const PathInfo& info = path.info;  // format 1 does not list its references' haplotypes
    if (!reading.haplotype || (info.haplotype == kNoHaplotype && info.sense == PathSense::reference)) return false;
    return *reading.haplotype != (info.haplotype == kNoHaplotype ? 0 : info.haplotype);
  });
  prefer(paths, [&](const PathInfo& info) { return info.sample == reading.sample; });
  prefer(paths, [&](const PathInfo& info) { return info.contig == reading.contig; });
  prefer(paths, [&](const PathInfo& info) { return lower_case(info.contig) == lower_case(reading.contig); });
  prefer(paths, [&](const PathInfo& info) { return info.sense == PathSense::reference && !reading.haplotype; });
  prefer(paths, [&](const PathInfo& info) { return info.name() == typed; });
  std::vector<std::string> names = names_of(paths);
  sort_unique(names);
  if (names.size() > 1) fail(ErrorKind::usage, "'{}' is ambiguous; choose one of {}", typed, names_text(names));
  return Fragments(std::move(paths));
}

Region place(const TypedRegion& typed, const Fragments& fragments) {
  Region region{typed.text, fragments, {}};
  const Interval extent = region.extent();
  region.bases = typed.bases.value_or(extent);
  if (region.bases.end == kToTheEnd) {
    region.bases.end = std::max(extent.end, region.bases.start);
  } else if (region.bases.empty()) {
    fail(ErrorKind::usage,
         "{}: its end must be past its start; coordinates are 0-based and half-open, so 0-1 is one base", typed.text);
  }
  return region;
}

}  // namespace

Resolver::Resolver(reader::Session& session) : session_(&session), catalog_(std::make_unique<Catalog>(session)) {}
Resolver::~Resolver() = default;

Region Resolver::resolve(const TypedRegion& typed) {
  Region region = resolve_even_uncovered(typed);
  expect_any_covered({&region, 1});
  return region;
}

Region Resolver::resolve_even_uncovered(const TypedRegion& typed) {
  if (typed.name.empty()) fail(ErrorKind::usage, "the region is empty; give NAME:START-END, a path's name or a gene");
  const TypedRegion whole{typed.text, typed.text, std::nullopt};
  if (catalog_->lists_contig(whole.name)) return place(whole, fragments(whole.name));
  if (const Fragments& paths = find(typed.name); !paths.empty()) return place(typed, paths);
  if (const Fragments& paths = find(whole.name); !paths.empty()) return place(whole, paths);
  if (std::optional<Region> region = gene(whole.name)) return std::move(*region);
  if (const Fragments& paths = find_anywhere(typed.name); !paths.empty()) return place(typed, paths);
  if (const Fragments& paths = find_anywhere(whole.name); !paths.empty()) return place(whole, paths);

  if (const size_t colon = typed.name.rfind(':'); !typed.bases && !find(typed.name.substr(0, colon)).empty()) {
    fail(ErrorKind::usage, "{}: '{}' is no range; write START-END, 0-based and half-open, such as 1,000-2,000",
         typed.text, typed.name.substr(colon + 1));
  }
  unknown(typed.name, !typed.bases);
}

std::vector<Region> Resolver::resolve_even_uncovered(std::span<const std::string> typed) {
  std::vector<Region> regions;
  // NOLINTNEXTLINE(performance-inefficient-vector-operation): `reserve` would add to the download
  for (const std::string& one : typed) regions.push_back(resolve_even_uncovered(parse_region(one)));
  return regions;
}

const Fragments& Resolver::fragments(const std::string& name) {
  if (find(name).empty() && find_anywhere(name).empty()) unknown(name, false);
  return found_.at(name);
}

const Fragments& Resolver::find(const std::string& name) {
  if (const auto known = found_.find(name); known != found_.end()) return known->second;
  Fragments paths;
  for (const Reading& reading : readings(name, catalog_->reference_samples())) {
    paths = choose(catalog_->find(reading.sample, reading.contig), reading, name);
    if (!paths.empty()) break;
  }
  return found_[name] = std::move(paths);
}

// A contig's name is enough if one haplotype has it, and so is the name of a GFA P line.
const Fragments& Resolver::find_anywhere(const std::string& name) {
  Fragments found = choose(catalog_->called(name), {{}, std::nullopt, name}, name);
  if (found.empty()) return found_[name] = found;
  // Found by their own name, the paths come with their routes.
  const PathInfo& info = found.begin()->info;
  Paths routed = catalog_->find(info.sample, info.contig);
  std::erase_if(routed, [&](const auto& path) { return found.find(path.id) == nullptr; });
  return found_[name] = Fragments(std::move(routed));
}

std::optional<Region> Resolver::gene(const std::string& name) {
  std::vector<format::Gene> genes = reader::GeneSearch(*session_).named(name);
  if (genes.empty()) return std::nullopt;
  const auto on_first = [&](const format::Gene& gene) { return gene.sample == catalog_->reference_samples().at(0); };
  if (std::ranges::any_of(genes, on_first)) std::erase_if(genes, std::not_fn(on_first));
  const auto path_name = [](const format::Gene& gene) {
    return gene.sample == kGenericSample ? gene.contig : gene.sample + '#' + gene.contig;
  };
  if (genes.size() > 1) {
    std::vector<std::string> choices;
    choices.reserve(genes.size());
    for (const format::Gene& gene : genes) {
      choices.push_back(text("{} ({})", region_text(path_name(gene), gene.bases), gene.id));
    }
    fail(ErrorKind::usage, "'{}' is ambiguous; choose one of {}", name, names_text(choices));
  }
  return place({name, {}, genes[0].bases}, fragments(path_name(genes[0])));
}

void Resolver::unknown(const std::string& name, bool may_be_gene) {
  Paths paths = catalog_->all();
  std::ranges::stable_sort(paths, {}, [](const auto& path) { return path.info.sense == PathSense::haplotype; });
  std::vector<std::string> names = names_of(paths);
  reader::GeneSearch genes(*session_);
  may_be_gene = may_be_gene && genes.has_genes();
  for (size_t letters = std::min<size_t>(name.size(), 8), before = names.size(); may_be_gene && letters > 0;
       --letters) {
    for (const auto& hit : genes.search({.name = name.substr(0, letters), .prefix = true}).records) {
      names.push_back(hit.matched_name);
    }
    if (names.size() > before) break;
  }
  fail(ErrorKind::not_found, "no path{} is named '{}'; nearest: {}. `pngr paths` lists every path",
       may_be_gene ? " or gene" : "", name, names_text(nearest_names(name, names)));
}

void expect_any_covered(std::span<const Region> regions) {
  if (std::ranges::any_of(regions, [](const Region& region) { return !region.covered(region.bases).empty(); })) return;
  const Region& region = regions.front();
  std::vector<Interval> covered;
  for (const reader::PathInterval& part : region.covered(region.extent())) covered.push_back(part.bases);
  fail(ErrorKind::not_found, "{} is not covered by any path: {} has only {} (0-based, half-open)", region.label,
       region.name(), intervals_text(covered));
}

std::vector<std::string> resolve_samples(reader::Format2Reader& reader, std::vector<std::string> names) {
  if (names.empty()) return names;
  std::vector<std::string> known;
  for (const PathInfo& path : reader.all_paths()) {
    for (std::string& name : selectors(path)) known.push_back(std::move(name));
  }
  sort_unique(known);
  std::multimap<std::string, std::string> by_lower_case;
  for (std::string& name : names) {
    if (std::ranges::binary_search(known, name)) continue;
    if (by_lower_case.empty()) {
      for (const std::string& spelling : known) by_lower_case.emplace(lower_case(spelling), spelling);
    }
    const auto [first, end] = by_lower_case.equal_range(lower_case(name));
    if (std::distance(first, end) != 1) {
      fail(ErrorKind::not_found, "no sample is named '{}'; nearest: {}", name, names_text(nearest_names(name, known)));
    }
    name = first->second;
  }
  sort_unique(names);
  return names;
}

}  // namespace pngr::region
