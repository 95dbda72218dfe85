// What an archive of either format says about itself.
#pragma once
#include <optional>

#include "format/metadata.h"
#include "graph/path_info.h"
#include "reader/session.h"

namespace pngr::reader {

struct ArchiveInfo {
  unsigned format = 0;
  u64 bytes = 0;
  u64 tiles = 0;
  std::optional<u64> nodes;  // these two only in format 2
  std::optional<u64> bases;
  std::optional<u64> paths;       // if it names its paths
  std::optional<u64> gene_names;  // if it has a gene index: ids, names and aliases
  bool has_summaries = false;
  std::vector<std::string> sections;  // the types of its optional parts
  std::vector<std::string> reference_samples;
  // Those that the root lists, which in format 2 may be only the longest. Format 1 stores no haplotype.
  std::vector<PathInfo> references;
  std::optional<format::Metadata> metadata;
};

// Reads no tile. One round after the root.
[[nodiscard]] ArchiveInfo archive_info(Session& session);

}  // namespace pngr::reader
