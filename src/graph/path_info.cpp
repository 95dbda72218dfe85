#include "graph/path_info.h"

#include "base/text.h"

namespace pngr {

std::string PathInfo::name() const {
  if (is_generic()) return contig;
  if (haplotype == kNoHaplotype) return sample + '#' + contig;
  return sample + '#' + std::to_string(haplotype) + '#' + contig;
}

std::string folded_contig(std::string_view contig) {
  std::string folded = lower_case(contig);
  if (folded.size() > 3 && folded.starts_with("chr")) folded.erase(0, 3);
  return folded;
}

}  // namespace pngr
