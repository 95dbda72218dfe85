// Compares a format 2 archive with the graph that it was made from. The source is read step by step, with no kernel.
// The first difference is a `corrupt` error.
#pragma once
#include "region/region.h"
#include "source/source.h"
#include "unpack/tile_sweep.h"

namespace pngr::check {

// How much was found equal.
struct Format2Compared {
  u64 nodes = 0;
  u64 bases = 0;
  u64 links = 0;
  u64 paths = 0;  // or passes
  u64 steps = 0;
};

// Every node, segment name, link and path. An archive of a selection need not have the rest of the graph.
[[nodiscard]] Format2Compared verify_format2(reader::Format2Reader& archive, const source::Source& graph,
                                             const unpack::Resources& resources, Progress& progress);

// The passes that a query finds, with their names, coordinates, steps and bases.
[[nodiscard]] Format2Compared verify_format2_region(reader::Format2Reader& archive, const source::Source& graph,
                                                    const region::Region& region, u64 context, unsigned threads);

}  // namespace pngr::check
