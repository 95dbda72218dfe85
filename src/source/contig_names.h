// Matches an annotation file's names for its sequences to a graph's contigs.
#pragma once
#include <map>
#include <optional>

#include "base/types.h"
#include "io/file.h"

namespace pngr::source {

// For each name, the other names of the same sequence.
using ContigAliases = std::map<std::string, std::vector<std::string>, std::less<>>;

// Each line lists two or more names of one sequence, as UCSC's chromAlias files do.
[[nodiscard]] ContigAliases read_contig_aliases(const io::Path& path);

class ContigMatcher {
 public:
  ContigMatcher(std::span<const std::string> contigs, const ContigAliases& table);

  // Tries `name`, then the table's names for it, then `own_aliases` (the annotation file's): first as they are spelled,
  // then by rule. The rules set aside letter case and "chr", and know MT and the accessions of human chromosomes.
  [[nodiscard]] std::optional<std::string> match(const std::string& name,
                                                 std::span<const std::string> own_aliases) const;

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> by_plain_name_;
  const ContigAliases* table_;
};

}  // namespace pngr::source
