#include "reader/summaries.h"

#include "reader/archive_format.h"
#include "reader/blobs.h"
#include "reader/sections.h"

namespace pngr::reader {

Summaries::Summaries(Session& session) : session_(&session) {
  if (archive_format(session) == 2) format2_.emplace(session);
  const Sections sections(session);
  const std::optional<format::Locator> descriptor = sections.descriptor(format::kSummaryType);
  if (!descriptor) fail(ErrorKind::unsupported, "it has no summaries");
  index_ = load_page<format::SummaryIndex>(session, *descriptor, "the index of summaries", [&](Bytes bytes) {
    return format::decode_summary_index(bytes, sections.pages, sections.base);
  });
}

u32 Summaries::track_of(const NamedPath& path) {
  if (!format2_) return path.id;
  const std::vector<format2::Reference>& references = format2_->root().references;
  const auto found = std::ranges::find(references, path.id, &format2::Reference::path);
  if (found == references.end()) {
    fail(ErrorKind::not_found, "{} has no summaries; only the references that `pngr inspect` lists have them",
         path.info.name());
  }
  return static_cast<u32>(found - references.begin());
}

std::vector<SummaryBin> Summaries::bins(std::span<const NamedPath> fragments, Interval bases, u64 budget) {
  std::vector<format::TrackInterval> wanted;
  std::vector<Interval> extents;
  for (const NamedPath& path : fragments) {
    if (!path.info.interval().overlaps(bases)) continue;
    wanted.push_back({track_of(path), path.info.interval().clipped(bases)});
    extents.push_back(path.info.interval());
  }
  const std::vector<format::SummarySeries> chosen = format::choose_levels(*index_, wanted, budget);
  std::vector<Want> wants(chosen.size());
  std::ranges::transform(chosen, wants.begin(), page_want, &format::SummarySeries::page);
  session_->prefetch(wants);

  std::vector<SummaryBin> found;
  for (size_t item = 0; item < chosen.size(); ++item) {
    const format::SummarySeries& series = chosen[item];
    const auto page = load_page<format::SummaryPage>(*session_, series.page, "the summary page", [&](Bytes bytes) {
      return format::decode_summary_page(bytes, series);
    });
    if (page->bins.size() != series.bin_count) corrupt("two summary pages lie at offset {}", series.page.range.offset);
    const Interval numbers = series.bins_over(wanted[item].bases);
    for (u64 bin = numbers.start; bin < numbers.end; ++bin) {
      const Interval whole = series.bases_of(bin).clipped(extents[item]);
      found.push_back(
          {series.track, whole.clipped(bases), whole, series.level, series.span, page->bins[static_cast<size_t>(bin)]});
    }
  }
  return found;
}

}  // namespace pngr::reader
