#include "region/site_window.h"

namespace pngr::region {

SiteWindow::SiteWindow(const LoadedPasses& loaded, const Target& window, const reader::NamedPath& fragment,
                       std::span<const Haplotype> haplotypes)
    : loaded_(&loaded), aligner_(loaded, window, fragment), origin_(aligner_.bases().start) {
  std::vector<std::pair<u32, const Pass*>> passes;
  for (const Pass& pass : loaded.found().passes) {
    const auto found = std::ranges::equal_range(haplotypes, haplotype_of(loaded.found().info(pass)));
    if (!found.empty()) passes.emplace_back(static_cast<u32>(found.begin() - haplotypes.begin()), &pass);
  }
  std::ranges::sort(passes);
  for (const auto& [haplotype, pass] : passes) {
    aligner_.align(*pass, tracks_);
    haplotypes_.resize(tracks_.size(), haplotype);
  }
  find_stretches();
}

void SiteWindow::find_stretches() {
  std::vector<u32> reach(static_cast<size_t>(aligner_.bases().length()) +
                         1);  // past the end of a detour from each base
  const auto add = [&](const Track& track) {
    for (const Detour& detour : track.detours) {
      u32& furthest = reach[detour.leaves];
      furthest = std::max(furthest, detour.rejoins + 1);
    }
  };
  add(aligner_.reference());
  std::ranges::for_each(tracks_, add);
  for (size_t at = 0; at < reach.size(); ++at) {
    if (reach[at] == 0) continue;
    const Interval bases{origin_ + at, origin_ + reach[at] - 1};
    if (stretches_.empty() || stretches_.back().end < bases.start) stretches_.push_back(bases);
    stretches_.back().end = std::max(stretches_.back().end, bases.end);
  }
}

Interval SiteWindow::closed(Interval bases) const {
  for (const Interval stretch : stretches_) {
    if (stretch.end < bases.start || stretch.start > bases.end) continue;
    bases = {std::min(bases.start, stretch.start), std::max(bases.end, stretch.end)};
  }
  return bases;
}

bool SiteWindow::crosses(const Track& track, Interval bases) const noexcept {
  return track.matches && track.first < position(bases.start) && track.end > position(bases.end);
}

bool SiteWindow::bounds(Interval bases) const { return crosses(aligner_.reference(), bases); }

bool SiteWindow::has_loose_end(Interval bases, Interval watched) const {
  const i64 low = position(std::max(origin_, std::min(bases.start, watched.start)));
  const i64 high = position(std::max(bases.end, watched.end));
  return std::ranges::any_of(tracks_, [&](const Track& track) {
    const bool open_start = track.turned ? track.pass.open_after : track.pass.open_before;
    const bool open_end = track.turned ? track.pass.open_before : track.pass.open_after;
    return (open_start && track.first >= position(bases.start) && track.first <= high) ||
           (open_end && track.end <= position(bases.end) && track.end >= low);
  });
}

std::vector<Site> SiteWindow::reference_sites(std::span<const Interval> stretches, TrackReader reader) const {
  SlicedText letters;
  const u64 start = aligner_.reference().pass.bases.start;
  std::vector<Site> sites;
  sites.reserve(stretches.size());
  for (const Interval bases : stretches) {
    const Interval own{bases.start - start, bases.end - start};
    const Interval around = widened(own, 1);
    reader.spell({around.start, around.start + 1}, letters);
    Site& site = sites.emplace_back(Site{bases, letters.first});
    reader.spell(own, letters);
    site.alleles.push_back({letters, reader.traversal(around)});
  }
  return sites;
}

Crossing SiteWindow::crossing(u32 track, std::span<const Site> sites) const {
  const Track& own = tracks_[track];
  const auto first =
      std::ranges::partition_point(sites, [&](const Site& site) { return position(site.bases.start) <= own.first; });
  const auto end =
      std::partition_point(first, sites.end(), [&](const Site& site) { return position(site.bases.end) < own.end; });
  return {haplotypes_[track], static_cast<u32>(first - sites.begin()), static_cast<u32>(end - sites.begin()),
          own.inserted};
}

// A track enters and leaves a site through nodes that it matches, so its detours there tell where its allele lies.
void SiteWindow::call_alleles(u32 track, TrackReader& reader, std::span<Site> sites) const {
  const Crossing crossed = crossing(track, sites);
  if (crossed.first_site == crossed.end_site) return;
  const std::vector<Detour>& detours = tracks_[track].detours;
  SlicedText letters;
  Site* site = &sites[crossed.first_site];
  const Site* const last_site = &sites[crossed.end_site - 1];
  for (size_t next = 0; next < detours.size();) {
    const Detour& first = detours[next++];
    const u64 at = origin_ + first.leaves;
    if (at > last_site->bases.end) return;
    while (site->bases.end < at) ++site;
    if (at < site->bases.start) continue;
    while (next < detours.size() && origin_ + detours[next].leaves <= site->bases.end) ++next;
    const Detour& last = detours[next - 1];
    const Interval own{first.own_start - (origin_ + first.leaves - site->bases.start),
                       last.own_end + (site->bases.end - origin_ - last.rejoins)};
    reader.spell(own, letters);
    const auto allele =
        static_cast<u32>(std::ranges::find(site->alleles, letters, &Allele::bases) - site->alleles.begin());
    if (allele == site->alleles.size()) site->alleles.push_back({letters, reader.traversal(widened(own, 1))});
    if (allele != 0) site->calls.push_back({track, allele});
  }
}

Sites SiteWindow::sites(Interval bases, Interval region) const {
  std::vector<Interval> wanted;
  for (const Interval stretch : stretches_) {
    if (stretch.start >= bases.start && stretch.end <= bases.end && stretch.overlaps(region) && bounds(stretch)) {
      wanted.push_back(stretch);
    }
  }
  const auto texts = std::make_shared<std::vector<AlleleTexts>>(loaded_->tiles().size());
  Sites found{.sites = reference_sites(wanted, {*loaded_, aligner_.reference(), *texts}), .texts = texts};
  std::optional<TrackReader> reader;
  for (u32 track = 0; track < tracks_.size(); ++track) {
    if (!reader || !tracks_[track].inserted) reader.emplace(*loaded_, tracks_[track], *texts);
    call_alleles(track, *reader, found.sites);
  }
  std::erase_if(found.sites, [](const Site& site) { return site.alleles.size() < 2; });
  for (u32 track = 0; track < tracks_.size(); ++track) found.crossings.push_back(crossing(track, found.sites));
  return found;
}

}  // namespace pngr::region
