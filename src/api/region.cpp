#include <utility>

#include "api/state.h"
#include "output/streams.h"
#include "region/genotypes.h"
#include "region/spans.h"
#include "region/speller.h"
#include "region/subgraph.h"

namespace pngr {
namespace {

static_assert(Variants::kMissing == region::kNoCall && Variants::kCopiesDiffer == region::kCopiesDiffer);

template <class Work>
decltype(auto) read_format2(const Region::State& state, const Work& work) {
  state.archive->expect_whole_haplotypes();
  return state.archive->read([&](reader::Session& session) {
    reader::Format2Reader reader(session);
    return work(reader);
  });
}

std::vector<std::string> spell(const Region::State& state, std::vector<region::Spelling> rows) {
  return read_format2(state, [&](reader::Format2Reader& reader) {
    std::vector<std::string> sequences;
    sequences.reserve(rows.size());
    region::Speller speller(reader, state.found, std::move(rows));
    std::string open;
    const auto begin = [&](size_t row) { open.reserve(speller.spellings()[row].bases.length()); };
    while (!speller.done()) {
      speller.prepare();
      speller.write(open, SIZE_MAX, begin, [&](size_t) { sequences.push_back(std::exchange(open, {})); });
    }
    return sequences;
  });
}

void add_nodes_and_links(reader::Format2Reader& reader, const region::Passes& found, Graph& graph) {
  const auto add_node = [&](const WalkedTile& tile, u32 node) {
    graph.node_ids.push_back(tile.nodes.ids[node]);
    region::append_segment_name(graph.segments.emplace_back(), tile, node);
    graph.sequence += tile.nodes.sequence(node);
    graph.sequence_offsets.push_back(graph.sequence.size());
  };
  const auto add_link = [&](Link link, auto, auto) {
    graph.links.insert(graph.links.end(), {output::signed_id(link.from), output::signed_id(link.to)});
  };
  region::Subgraph subgraph(reader, found);
  while (subgraph.next_nodes(add_node) || subgraph.next_links(add_link)) {
  }
}

void add_walks(const region::LoadedPasses& loaded, Graph& graph) {
  const region::Passes& found = loaded.found();
  size_t steps = 0;
  for (const region::Pass& pass : found.passes) {
    for (const region::Span& span : loaded.spans(pass)) steps += span.slice.end - span.slice.begin;
  }
  graph.steps.reserve(steps);
  for (const region::Pass& pass : found.passes) {
    graph.walks.push_back(
        api::haplotype_at(found.info(pass), found.names[pass.name], pass.bases, pass.row && pass.row->reverse));
    for (const region::Span& span : loaded.spans(pass)) {
      span.steps([&](u32 record, bool reverse) {
        graph.steps.push_back(output::signed_id(handle_of(node_of(span.tile->handle(record)), reverse)));
      });
    }
    graph.walk_offsets.push_back(graph.steps.size());
  }
}

void add_sites(const region::Sites& found, Variants& variants) {
  region::Genotyper genotyper(found, variants.haplotypes.size());
  for (u32 index = 0; index < found.sites.size(); ++index) {
    const region::Site& site = found.sites[index];
    const region::Genotypes& genotypes = genotyper.at(index);
    const std::string padding(site.needs_padding() ? 1 : 0, site.base_before);
    for (const region::Copy copy : genotypes.copies) {
      variants.copies.insert(variants.copies.end(),
                             {static_cast<u32>(variants.sites.size()), copy.haplotype, copy.allele});
    }
    Variant& variant =
        variants.sites.emplace_back(Variant{site.bases.start - padding.size(), site.bases.end, {}, genotypes.counts});
    for (const region::Allele& allele : site.alleles) variant.alleles.push_back(padding + allele.bases.joined());
    variants.genotypes.insert(variants.genotypes.end(), genotypes.alleles.begin(), genotypes.alleles.end());
  }
}

}  // namespace

Haplotype api::haplotype_at(const PathInfo& path, std::string name, Interval bases, bool reverse) {
  region::Haplotype owner = region::haplotype_of(path);
  // Copied first, since GCC destroys a nested aggregate twice if a later initialiser throws.
  std::string contig = path.contig;
  return {{std::move(name), bases.start, bases.end},
          std::move(owner.sample),
          owner.number,
          std::move(contig),
          reverse ? '-' : '+'};
}

const Location& Region::location() const noexcept { return state_->location; }

std::vector<Location> Region::gaps() const {
  std::vector<Location> found;
  for (const Interval gap : state_->region.gaps()) found.push_back({state_->location.name, gap.start, gap.end});
  return found;
}

const std::vector<Haplotype>& Region::haplotypes() const {
  state_->archive->expect_whole_haplotypes();
  return state_->haplotypes;
}

std::string Region::sequence(std::size_t row) const {
  constexpr u64 kMostKeptBases = u64{64} << 20;
  if (row >= haplotypes().size())
    fail(ErrorKind::usage, "there is no row {}: the region has {}", row, haplotypes().size());
  // The lock is not held while spelling, since `poll` may wait for a lock of the caller's.
  std::unique_lock lock(state_->mutex);
  if (state_->sequences) return (*state_->sequences)[row];
  lock.unlock();
  std::vector<region::Spelling> rows = region::row_spellings(state_->found);
  u64 bases = 0;
  for (const region::Spelling& spelling : rows) bases += spelling.bases.length();
  if (bases > kMostKeptBases) return std::move(spell(*state_, {rows[row]}).front());
  auto all = std::make_shared<const std::vector<std::string>>(spell(*state_, std::move(rows)));
  lock.lock();
  state_->sequences = all;
  return (*all)[row];
}

Graph Region::graph() const {
  return read_format2(*state_, [&](reader::Format2Reader& reader) {
    const region::LoadedPasses loaded(reader, region::Passes(state_->found));
    Graph graph{.sequence_offsets = {0}, .walk_offsets = {0}};
    add_nodes_and_links(reader, loaded.found(), graph);
    add_walks(loaded, graph);
    return graph;
  });
}

Variants Region::variants() const {
  return read_format2(*state_, [&](reader::Format2Reader& reader) {
    const region::Region& region = state_->region;
    std::vector<region::Haplotype> haplotypes =
        region::genotyped_haplotypes(reader, {&region, 1}, state_->settings.samples);
    Variants variants{region.info().contig};
    for (const region::Haplotype& haplotype : haplotypes) variants.haplotypes.push_back(haplotype.name());
    region::SiteFinder finder(reader, region, state_->settings.context, std::move(haplotypes));
    while (const std::optional<region::Sites> found = finder.next()) {
      for (const std::string& sentence : found->notes) state_->archive->note(sentence);
      add_sites(*found, variants);
    }
    return variants;
  });
}

void Region::write(const WriteText& write, const TextSettings& settings) const {
  state_->archive->write_text({state_->region}, state_->settings, settings, {}, write);
}

void Region::save(const std::string& path, const TextSettings& settings) const {
  state_->archive->write_text({state_->region}, state_->settings, settings, path, {});
}

}  // namespace pngr
