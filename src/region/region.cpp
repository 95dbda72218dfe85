#include "region/region.h"

#include "base/text.h"

namespace pngr::region {

std::vector<reader::PathInterval> Region::covered(Interval within) const {
  std::vector<reader::PathInterval> parts;
  for (const reader::NamedPath& fragment : fragments.near(within)) {
    const Interval part = fragment.info.interval().clipped(within);
    if (!part.empty()) parts.push_back({fragment.id, part});
  }
  return parts;
}

std::vector<Interval> Region::gaps() const {
  std::vector<Interval> found;
  u64 reached = bases.start;
  for (const reader::PathInterval& part : covered(bases)) {
    if (part.bases.start > reached) found.push_back({reached, part.bases.start});
    reached = std::max(reached, part.bases.end);
  }
  if (reached < bases.end) found.push_back({reached, bases.end});
  return found;
}

std::string Region::gap_note() const {
  const std::vector<Interval> found = gaps();
  if (found.empty()) return {};
  return text("{}: {} {} not covered by {} (0-based, half-open)", label, intervals_text(found),
              found.size() == 1 ? "is" : "are", name());
}

std::string intervals_text(std::span<const Interval> intervals) {
  constexpr size_t kMostShown = 8;
  std::string out;
  for (const Interval interval : intervals.first(std::min(kMostShown, intervals.size()))) {
    out += text("{}{}-{}", out.empty() ? "" : ", ", interval.start, interval.end);
  }
  return intervals.size() > kMostShown ? text("{} and {} more", out, intervals.size() - kMostShown) : out;
}

Interval widened(Interval bases, u64 margin) noexcept {
  return {bases.start - std::min(bases.start, margin), bases.end + std::min(UINT64_MAX - bases.end, margin)};
}

}  // namespace pngr::region
