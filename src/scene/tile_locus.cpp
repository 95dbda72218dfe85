#include "scene/tile_locus.h"

#include "base/fail.h"
#include "region/passes.h"

namespace pngr::scene {

TileLocusBuilder::TileLocusBuilder(std::string name, Interval bases) : locus_{std::move(name), bases} {}

std::vector<Step> TileLocusBuilder::local_steps(std::span<const Handle> handles) const {
  const NodeTable& nodes = tiles_.back().nodes;
  std::vector<Step> steps;
  steps.reserve(handles.size());
  for (const Handle handle : handles) {
    const auto node = steps.empty() ? nodes.find(node_of(handle)) : nodes.find(node_of(handle), steps.back() >> 1);
    if (!node) corrupt("a walk visits node {}, which its tile lacks", node_of(handle));
    steps.push_back((2 * *node) + (is_reverse(handle) ? 1 : 0));
  }
  return steps;
}

void TileLocusBuilder::add_tile(Interval core, NodeTable nodes, std::span<const Handle> reference, u64 start) {
  LocalTile& tile = tiles_.emplace_back(LocalTile{.core = core, .nodes = std::move(nodes), .start = start});
  tile.reference = local_steps(reference);
  tile.directions.resize(tile.nodes.size());
  for (const Step step : tile.reference) tile.directions[step >> 1] = (step & 1) != 0 ? -1 : 1;
}

void TileLocusBuilder::add_traversal(std::span<const Handle> handles, u64 weight, std::vector<Haplotype> members) {
  LocalTile& tile = tiles_.back();
  std::vector<Step> steps = local_steps(handles);
  i64 agreement = 0;
  for (const Step step : steps) {
    agreement += i64{tile.nodes.length(step >> 1)} * tile.directions[step >> 1] * ((step & 1) != 0 ? -1 : 1);
  }
  if (agreement < 0) {
    std::ranges::reverse(steps);
    for (Step& step : steps) step ^= 1;
  }
  tile.traversals.push_back({std::move(steps), weight, std::move(members)});
}

// Also renumbers the steps of every tile.
void TileLocusBuilder::unite_nodes() {
  std::vector<std::pair<NodeId, std::string_view>> all;
  for (const LocalTile& tile : tiles_) {
    for (u32 node = 0; node < tile.nodes.size(); ++node)
      all.emplace_back(tile.nodes.ids[node], tile.nodes.sequence(node));
  }
  sort_unique(all);
  for (const auto& [id, sequence] : all) {
    if (locus_.nodes.size() > 0 && locus_.nodes.ids.back() == id) corrupt("node {} has two sequences", id);
    locus_.nodes.add(id, sequence);
  }
  for (LocalTile& tile : tiles_) {
    std::vector<u32> places;
    places.reserve(tile.nodes.ids.size());
    for (const NodeId id : tile.nodes.ids) places.push_back(locus_.nodes.find(id).value());
    const auto renumber = [&](std::vector<Step>& steps) {
      for (Step& step : steps) step = (2 * places[step >> 1]) + (step & 1);
    };
    renumber(tile.reference);
    for (Traversal& traversal : tile.traversals) renumber(traversal.steps);
  }
}

void TileLocusBuilder::unite_references() {
  for (const LocalTile& tile : tiles_) {
    locus_.extend_reference(tile.reference, tile.start, region::widened(locus_.bases, region::kDefaultContext));
  }
}

std::map<std::string, u32> TileLocusBuilder::unite_haplotypes() {
  std::map<std::string, std::string> samples;
  for (const LocalTile& tile : tiles_) {
    for (const Traversal& traversal : tile.traversals) {
      for (const Haplotype& member : traversal.members) samples.try_emplace(member.name, member.sample);
    }
  }
  std::map<std::string, u32> indexes;
  for (const auto& [name, sample] : samples) {
    indexes[name] = static_cast<u32>(locus_.haplotypes.size());
    locus_.haplotypes.push_back({name, sample});
  }
  return indexes;
}

Locus TileLocusBuilder::finish() && {
  std::ranges::stable_sort(tiles_, {}, &LocalTile::core);
  unite_nodes();
  unite_references();
  const std::map<std::string, u32> haplotypes = unite_haplotypes();
  const auto all_steps = std::make_shared<std::vector<std::vector<Step>>>();
  for (LocalTile& tile : tiles_) {
    for (Traversal& traversal : tile.traversals) {
      Walk walk{.weight = traversal.weight, .tile = static_cast<u32>(locus_.tiles.size())};
      for (const Haplotype& member : traversal.members) walk.haplotypes.push_back(haplotypes.at(member.name));
      locus_.walks.push_back(std::move(walk));
      all_steps->push_back(std::move(traversal.steps));
    }
    locus_.tiles.push_back(tile.core);
  }
  locus_.spell = [all_steps](size_t walk, std::vector<Step>& steps) { steps = (*all_steps)[walk]; };
  return std::move(locus_);
}

}  // namespace pngr::scene
