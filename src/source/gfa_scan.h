// The one pass over a GFA's text. Lines come in any order, so nothing is resolved here: that is for gfa.cpp.
#pragma once
#include "base/hash.h"
#include "base/progress.h"
#include "graph/path_info.h"
#include "source/gfa_path_packer.h"
#include "source/open.h"

namespace pngr::source {

// An S line.
struct SegmentLine {
  u64 number;  // see SegmentName
  u64 start;   // of its bases in `GfaScan::texts`; its name, if that is no number, comes just before them
  u64 line;
  u32 length;
  u32 name_length;
};

// Where rGFA's tags put a segment.
struct StablePlace {
  u64 offset;    // SO
  u32 sequence;  // SN, as an index into `GfaScan::stable_names`
  u32 segment;
};

struct StableName {
  std::string name;
  u64 rank = 0;  // the least SR of its segments
};

// A P line has only `info.line_name` so far, since what its name means depends on its length.
struct PathLine {
  PathInfo info;
  u64 line = 0;
  std::optional<u64> end;  // as a W line states it
};

// What `inspect` shows beyond the graph itself.
struct GfaFacts {
  std::string version;  // the VN tag
  bool gzipped = false;
  u64 segments = 0;
  u64 bases = 0;
  u64 link_lines = 0;
  u64 steps = 0;
  std::vector<std::string> unstored;  // such as "DP tags on S lines" and "C lines"
};

struct GfaScan {
  std::string file_name;
  u64 file_size = 0;
  Digest sha256{};
  u64 open_line = 0;  // the last, if it has no line end
  GfaFacts facts;
  std::vector<std::string> reference_samples;

  io::ScratchStream segments;  // of SegmentLine
  io::ScratchStream texts;
  io::ScratchStream links;  // for each L line, the lines since the last one as a varint, then two compact steps
  io::ScratchStream stable_places;
  std::vector<StableName> stable_names;
  std::vector<PathLine> paths;
  PackedPaths packed;
};

// Every error names the file and the line.
[[nodiscard]] GfaScan scan_gfa(io::File file, const OpenOptions& options, Progress& progress);

}  // namespace pngr::source
