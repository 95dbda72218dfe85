// Writes the whole graph of a format 2 archive as GFA. See docs/commands.md, "export".
#pragma once
#include "unpack/tile_sweep.h"

namespace pngr::unpack {

enum class PathLines : u8 { as_given, walks, paths };

struct ExportOptions {
  PathLines path_lines = PathLines::as_given;
  bool nodes = false;  // write each node as a segment named by its id, and not the input's segments
  Resources resources;
};

using WriteText = std::function<void(std::string_view)>;

// The header, the segments by node id, the links, and the paths. `write` is called on one thread at a time.
void export_gfa(reader::Store& store, const ExportOptions& options, const WriteText& write, Progress& progress);

}  // namespace pngr::unpack
