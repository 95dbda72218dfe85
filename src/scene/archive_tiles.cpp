#include "scene/archive_tiles.h"

#include "reader/format1_paths.h"
#include "scene/tile_locus.h"

namespace pngr::scene {
namespace {

std::vector<Haplotype> members_of(const reader::RegionMembers& named, size_t tile, size_t traversal) {
  std::vector<Haplotype> members;
  if (named.tiles.empty()) return members;
  for (const format1::Member& member : named.tiles[tile].of(traversal).members) {
    members.push_back(haplotype_of(named.paths.at(member.path).info));
  }
  return members;
}

}  // namespace

Locus read_tile_locus(reader::Session& session, const region::Region& region, bool members) {
  reader::Format1Reader reader(session);
  const std::vector<reader::PlannedTile> plan = reader.plan({region.info().sample, region.info().contig, region.bases});
  const format1::TileList tiles = reader.tiles(plan);
  reader::RegionMembers named;
  if (members && reader::Format1Paths::present(reader.root()))
    named = reader::Format1Paths(reader).members(plan, tiles);
  TileLocusBuilder builder(region.name(), region.bases);
  for (size_t index = 0; index < tiles.size(); ++index) {
    const format1::RegionTile& tile = *tiles[index];
    builder.add_tile(tile.head.core, tile.nodes, format1::handles_at(tile.nodes, tile.reference),
                     tile.reference_bases.start);
    for (size_t at = 0; at < tile.traversals.size(); ++at) {
      builder.add_traversal(format1::handles_at(tile.nodes, tile.traversals.steps_of(at)), tile.traversals.weights[at],
                            members_of(named, index, at));
    }
  }
  return std::move(builder).finish();
}

}  // namespace pngr::scene
