#include "scene/locus.h"

#include "base/text.h"

namespace pngr::scene {

Haplotype haplotype_of(const PathInfo& path) {
  if (path.is_generic()) return {path.contig, path.contig};
  return {path.haplotype == kNoHaplotype ? path.sample : text("{}#{}", path.sample, path.haplotype), path.sample};
}

u64 Locus::length(std::span<const Step> steps) const noexcept {
  u64 total = 0;
  for (const Step step : steps) total += length(step);
  return total;
}

std::string Locus::sequence(std::span<const Step> steps) const {
  std::string out;
  for (const Step step : steps) append_oriented(out, nodes.sequence(step >> 1), (step & 1) != 0);
  return out;
}

void Locus::extend_reference(std::span<const Step> steps, u64 start, Interval wanted) {
  for (const Step step : steps) {
    const Interval own{start, start + length(step)};
    start = own.end;
    if (!own.overlaps(wanted) || (!starts.empty() && own.start < reference_bases(starts.size() - 1).end)) continue;
    reference.push_back(step);
    starts.push_back(own.start);
  }
}

u32 Locus::first_step_past(u64 base) const noexcept {
  const auto step = static_cast<u32>(std::ranges::upper_bound(starts, base) - starts.begin());
  return step > 0 && reference_bases(step - 1).end > base ? step - 1 : step;
}

}  // namespace pngr::scene
