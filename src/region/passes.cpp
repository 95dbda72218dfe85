#include "region/passes.h"

namespace pngr::region {

std::array<std::string, 3> selectors(const PathInfo& path) {
  if (path.is_generic()) return {path.contig, path.contig, path.contig};
  return {path.sample, path.sample + '#' + std::to_string(path.haplotype == kNoHaplotype ? 0 : path.haplotype),
          path.name()};
}

bool is_selected(const PathInfo& path, std::span<const std::string> sorted_samples) {
  return sorted_samples.empty() || std::ranges::any_of(selectors(path), [&](const std::string& name) {
           return std::ranges::binary_search(sorted_samples, name);
         });
}

}  // namespace pngr::region
