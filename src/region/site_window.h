// The sites in one window of the queried path, from passes that are in memory.
#pragma once
#include "region/sites.h"
#include "region/track_reader.h"

namespace pngr::region {

// A site is a stretch of the window that some detour skips, between nodes that none does.
class SiteWindow {
 public:
  // The arguments are as for Aligner. Only passes of `haplotypes`, which are sorted, count.
  SiteWindow(const LoadedPasses& loaded, const Target& window, const reader::NamedPath& fragment,
             std::span<const Haplotype> haplotypes);

  // `bases` with the sites that touch it.
  [[nodiscard]] Interval closed(Interval bases) const;
  // Whether a wider window could tell more about the sites in `bases`: a pass breaks off in `watched` before it has
  // crossed them all, though its path goes on.
  [[nodiscard]] bool has_loose_end(Interval bases, Interval watched) const;
  // Whether the queried path has a node that can end a site on each side of `bases`.
  [[nodiscard]] bool bounds(Interval bases) const;
  // Those within `bases` that overlap `region`.
  [[nodiscard]] Sites sites(Interval bases, Interval region) const;

 private:
  void find_stretches();
  [[nodiscard]] i64 position(u64 coordinate) const noexcept { return static_cast<i64>(coordinate - origin_); }
  [[nodiscard]] bool crosses(const Track& track, Interval bases) const noexcept;
  [[nodiscard]] std::vector<Site> reference_sites(std::span<const Interval> stretches, TrackReader reader) const;
  void call_alleles(u32 track, TrackReader& reader, std::span<Site> sites) const;
  [[nodiscard]] Crossing crossing(u32 track, std::span<const Site> sites) const;

  const LoadedPasses* loaded_;
  Aligner aligner_;
  u64 origin_;
  std::vector<Track> tracks_;        // by haplotype
  std::vector<u32> haplotypes_;      // of each
  std::vector<Interval> stretches_;  // ascending; they do not touch
};

}  // namespace pngr::region
