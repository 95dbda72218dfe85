// Joins archives of different contigs by copying their tiles. See docs/cluster.md.
#pragma once
#include "base/progress.h"
#include "driver/open.h"
#include "encoder/options.h"

namespace pngr::encoder {

struct MergeOptions {
  std::vector<std::string> parts;  // paths or URLs, all of one format; not empty
  driver::OpenOptions open;
  io::Path output;
  io::OutputOptions output_options;
  AnnotationOptions annotations;  // in place of the parts' genes
  unsigned threads = 1;
};

struct MergeSummary {
  unsigned format = 0;
  u64 tiles = 0;
  u64 archive_bytes = 0;
};

// Checks each tile's checksum on the way, and publishes the result by rename. Parts that overlap are refused.
MergeSummary merge(const MergeOptions& options, Progress& progress);

}  // namespace pngr::encoder
