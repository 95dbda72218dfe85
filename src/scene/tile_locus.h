// A locus from the tiles of a format 1 archive. Each tile's traversals stay apart from those of the next.
#pragma once
#include <map>
#include <memory>

#include "scene/locus.h"

namespace pngr::scene {

class TileLocusBuilder {
 public:
  TileLocusBuilder(std::string name, Interval bases);

  // Tiles may come in any order. `reference` is the tile's reference walk, which begins at `start`.
  void add_tile(Interval core, NodeTable nodes, std::span<const Handle> reference, u64 start);
  // Of the last tile. A handle that it lacks is a `corrupt` error.
  void add_traversal(std::span<const Handle> handles, u64 weight, std::vector<Haplotype> members = {});
  // Its walks are the traversals, by the core of their tile and then as they were added.
  [[nodiscard]] Locus finish() &&;

 private:
  struct Traversal {
    std::vector<Step> steps;  // in the tile's own nodes
    u64 weight = 0;
    std::vector<Haplotype> members;
  };
  struct LocalTile {
    Interval core;
    NodeTable nodes;
    std::vector<Step> reference;
    u64 start = 0;
    std::vector<std::int8_t> directions;  // for each node: 1 or -1 as the reference reads it, or 0
    std::vector<Traversal> traversals;
  };

  [[nodiscard]] std::vector<Step> local_steps(std::span<const Handle> handles) const;
  void unite_nodes();
  void unite_references();
  [[nodiscard]] std::map<std::string, u32> unite_haplotypes();

  Locus locus_;
  std::vector<LocalTile> tiles_;
};

}  // namespace pngr::scene
