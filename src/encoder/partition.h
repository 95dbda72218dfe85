// Cuts a graph into the tiles of format 2: each node gets one tile and one direction.
// See docs/format-2.md, "How pngr chooses tiles".
#pragma once
#include <cstdlib>
#include <functional>
#include <memory>

#include "base/progress.h"
#include "encoder/options.h"
#include "encoder/references.h"
#include "source/source.h"

namespace pngr::encoder {

inline constexpr u64 kFormat2Window = 32768;

// Where a node is put.
class Home {
 public:
  Home() = default;
  Home(u32 number, bool reverse, bool on_reference) noexcept
      : bits_(((number + 1) << 2) | (on_reference ? 2 : 0) | (reverse ? 1 : 0)) {}

  [[nodiscard]] bool exists() const noexcept { return bits_ != 0; }
  [[nodiscard]] u32 number() const noexcept { return (bits_ >> 2) - 1; }    // of its tile within the partition
  [[nodiscard]] bool reverse() const noexcept { return (bits_ & 1) != 0; }  // its record is that of its reverse handle
  [[nodiscard]] bool on_reference() const noexcept { return (bits_ & 2) != 0; }  // on a path of the first reference
  [[nodiscard]] Home renumbered(u32 number) const noexcept { return {number, reverse(), on_reference()}; }

 private:
  u32 bits_;  // no default value, so that untouched zero pages serve as homes that do not exist
};

// A home for each id of a range. Only the pages that are used take memory.
class Homes {
 public:
  explicit Homes(source::NodeRange range);

  [[nodiscard]] source::NodeRange range() const noexcept { return range_; }
  // No link leaves the range unless the graph is damaged, so a node outside it is a `corrupt` error.
  [[nodiscard]] Home& operator[](NodeId node) const {
    if (!range_.holds(node)) stray(node);
    return homes_.get()[node - range_.first];
  }
  [[noreturn]] static void stray(NodeId node);

 private:
  source::NodeRange range_;
  std::unique_ptr<Home, void (*)(void*)> homes_;
};

// Left untouched when it is made, so that the threads that fill it share the cost of its new pages.
using NodeBlock = std::unique_ptr<u32[]>;  // NOLINT(modernize-avoid-c-arrays)

struct PlannedTile {
  std::span<u32> nodes;  // as offsets into the range of the homes, ascending; not empty
  bool hanging = false;  // it starts with what overflowed from the tile before
};

// Whole components, in tiles.
struct Partition {
  Homes homes;
  TileId first_tile = 0;               // the archive's id for tile 0
  PathId first_path = 0;               // the archive's id for `paths[0]`
  std::vector<PathId> paths;           // the source's ids of all paths on these nodes, in the archive's order
  std::vector<NodeBlock> block_nodes;  // what `tiles` point into
  std::vector<PlannedTile> tiles;
  u64 node_count = 0;
  u64 splits = 0;

  [[nodiscard]] u32 tile_count() const noexcept { return static_cast<u32>(tiles.size()); }
  [[nodiscard]] std::span<const u32> nodes_of(u32 tile) const noexcept { return tiles[tile].nodes; }
  // A `corrupt` error for a node that has none.
  [[nodiscard]] Home home(NodeId node) const {
    const Home found = homes[node];
    if (!found.exists()) Homes::stray(node);
    return found;
  }
  // Whether this is the handle whose record its tile holds.
  [[nodiscard]] bool is_stored(Handle handle) const { return home(node_of(handle)).reverse() == is_reverse(handle); }
  [[nodiscard]] TileId tile_id(Handle handle) const { return first_tile + home(node_of(handle)).number(); }
};

// Calls `take` with one partition after another, until the graph is covered, or with a selected contig the components
// that hold it. Tiles and ids do not depend on the thread count.
// Starts the progress phase in which `take` reports each node twice.
void partition_graph(const source::Source& graph, const References& references, const Options& options,
                     Progress& progress, const std::function<void(const Partition&)>& take);

}  // namespace pngr::encoder
