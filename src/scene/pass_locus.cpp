#include "scene/pass_locus.h"

#include <map>

namespace pngr::scene {
namespace {

// A pass ends on the reference, and its contig may go on for a few bases of another allele.
constexpr u64 kLooseEnd = 50;

using SpineSteps = std::vector<std::vector<Step>>;  // for each tile, the step at each place of its spine

SpineSteps gather_nodes(const region::LoadedPasses& loaded, NodeTable& nodes) {
  std::vector<std::tuple<NodeId, u32, u32>> records;
  SpineSteps spines;
  for (const auto& tile : loaded.tiles()) {
    for (u32 record = 0; record < tile->records.size(); ++record) {
      records.emplace_back(node_of(tile->handle(record)), static_cast<u32>(spines.size()), record);
    }
    spines.emplace_back(tile->records.size());
  }
  std::ranges::sort(records);
  for (const auto& [id, index, record] : records) {
    const WalkedTile& tile = *loaded.tiles()[index];
    if (nodes.ids.empty() || nodes.ids.back() != id) nodes.add(id, tile.nodes.sequence(tile.node(record)));
    spines[index][tile.walks.place[record]] = (2 * (nodes.size() - 1)) + (tile.reverse(record) ? 1 : 0);
  }
  return spines;
}

void spell_spans(const region::LoadedPasses& loaded, const SpineSteps& spines, std::span<const region::Span> spans,
                 std::vector<Step>& steps) {
  size_t count = 0;
  for (const region::Span& span : spans) count += span.slice.end - span.slice.begin;
  steps.resize(count);
  Step* out = steps.data();
  const WalkedTile* tile = nullptr;
  const Step* spine = nullptr;
  for (const region::Span& span : spans) {
    if (span.tile != tile) spine = spines[loaded.tile_index((tile = span.tile)->id)].data();
    if (!span.reverse) {
      out = std::copy(spine + span.slice.begin, spine + span.slice.end, out);
      continue;
    }
    for (u32 place = span.slice.end; place > span.slice.begin;) *out++ = spine[--place] ^ 1;
  }
}

Walk walk_of(const region::Region& region, const PathInfo& path, const region::Pass& pass, region::Row row) {
  Walk walk{.contig = path.name(), .contig_length = path.length, .bases = row.bases};
  walk.is_reference = path.same_name(region.info()) && pass.bases.overlaps(region.bases);
  walk.reverse = row.reverse && !walk.is_reference;
  walk.lead = walk.reverse ? pass.bases.end - row.bases.end : row.bases.start - pass.bases.start;
  walk.opens_contig = pass.bases.start - path.start < kLooseEnd;
  walk.closes_contig = path.interval().end - pass.bases.end < kLooseEnd;
  if (walk.reverse) std::swap(walk.opens_contig, walk.closes_contig);
  return walk;
}

}  // namespace

Locus locus_of_passes(const region::Region& region, const region::LoadedPasses& loaded) {
  Locus locus{.name = region.name(), .bases = region.bases};
  const region::Passes& found = loaded.found();
  std::vector<std::pair<const region::Pass*, bool>> passes;
  std::map<std::string, u32> haplotypes;
  for (const region::Pass& pass : found.passes) {
    if (!pass.row) continue;
    Walk& walk = locus.walks.emplace_back(walk_of(region, found.info(pass), pass, *pass.row));
    Haplotype haplotype = haplotype_of(found.info(pass));
    const auto [known, is_new] = haplotypes.try_emplace(haplotype.name, static_cast<u32>(haplotypes.size()));
    if (is_new) locus.haplotypes.push_back(std::move(haplotype));
    walk.haplotypes = {known->second};
    passes.emplace_back(&pass, walk.reverse);
  }
  locus.spell = [&loaded, passes, spines = gather_nodes(loaded, locus.nodes)](size_t walk, std::vector<Step>& steps) {
    spell_spans(loaded, spines, loaded.spans(*passes[walk].first, passes[walk].second), steps);
  };
  for (size_t walk = 0; walk < passes.size(); ++walk) {
    if (!locus.walks[walk].is_reference) continue;
    std::vector<Step> steps;
    locus.spell(walk, steps);
    // All of the pass, or the copies of a repeat that lie outside the locus would look like duplications.
    locus.extend_reference(steps, passes[walk].first->bases.start, passes[walk].first->bases);
  }
  return locus;
}

}  // namespace pngr::scene
