// Checks a format 2 archive on its own. See docs/commands.md, "validate".
#pragma once
#include "unpack/tile_sweep.h"

namespace pngr::check {

struct Format2Findings {
  u64 pages = 0;  // of the indexes
  u64 tile_bytes = 0;
  u64 pieces = 0;
  u64 steps = 0;
  std::vector<std::string> unknown_sections;  // of which only the descriptors could be checked
  std::vector<std::string> damage;            // a sentence for each damaged part; empty if the archive is sound
};

// Decodes every page, section and tile, and checks that they cover the file. With `full` it also walks every tile and
// follows every path from tile to tile. Damage that leaves nothing more to check is among the findings too.
[[nodiscard]] Format2Findings validate_format2(reader::Format2Reader& archive, bool full,
                                               const unpack::Resources& resources, Progress& progress);

}  // namespace pngr::check
