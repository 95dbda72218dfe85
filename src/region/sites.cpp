#include "region/sites.h"

#include "base/text.h"
#include "region/pass_finder.h"
#include "region/site_window.h"

namespace pngr::region {
namespace {

constexpr u64 kBasesAtOnce = 1 << 19;
constexpr u64 kWidestMargin = kMaxGap;

}  // namespace

std::string Haplotype::name() const { return sample + '#' + std::to_string(number); }

Haplotype haplotype_of(const PathInfo& path) {
  if (path.is_generic()) return {path.contig, 0};
  return {path.sample, path.haplotype == kNoHaplotype ? 0 : path.haplotype};
}

std::vector<Haplotype> genotyped_haplotypes(reader::Format2Reader& reader, std::span<const Region> regions,
                                            std::vector<std::string> samples) {
  std::vector<PathInfo> paths = reader.all_paths();
  std::ranges::sort(samples);
  const auto all_regions = [&](const auto& test) {
    return !regions.empty() && std::ranges::all_of(regions, test, &Region::info);
  };
  // Beside named samples, generic paths are the chromosomes of one reference.
  if (samples.empty() && all_regions(&PathInfo::is_generic) && !std::ranges::all_of(paths, &PathInfo::is_generic)) {
    std::erase_if(paths, std::mem_fn(&PathInfo::is_generic));
  }
  std::vector<Haplotype> haplotypes;
  for (const PathInfo& path : paths) {
    if (is_selected(path, samples)) haplotypes.push_back(haplotype_of(path));
  }
  sort_unique(haplotypes);
  if (!samples.empty() || regions.empty()) return haplotypes;
  const Haplotype queried = haplotype_of(regions.front().info());
  if (all_regions([&](const PathInfo& info) { return haplotype_of(info) == queried; }) &&
      std::ranges::count(haplotypes, queried.sample, &Haplotype::sample) == 1) {
    std::erase(haplotypes, queried);
  }
  return haplotypes;
}

class SiteFinder::Search {
 public:
  Search(reader::Format2Reader& reader, Region region, u64 context, std::vector<Haplotype> haplotypes)
      : reader_(&reader),
        region_(std::move(region)),
        context_(std::min(context, kWidestMargin)),
        haplotypes_(std::move(haplotypes)),
        parts_(region_.covered(region_.bases)) {
    if (!parts_.empty()) begin_stretch(parts_.front().bases.start);
  }

  std::optional<Sites> next() {
    if (part_ == parts_.size()) return std::nullopt;
    std::optional<Sites> found;
    while (!found) found = try_window();
    return found;
  }

 private:
  [[nodiscard]] const reader::NamedPath& fragment() const { return *region_.fragments.find(parts_[part_].path); }

  void begin_stretch(u64 start) {
    const u64 left = parts_[part_].bases.end - start;
    stretch_ = {start, start + ceil_div(left, ceil_div(left, kBasesAtOnce))};
    margin_ = std::max(context_ + 1, stretch_.length() / 32);
  }

  // A later stretch begins on the node that ended the last one's sites, and never looks back past it.
  [[nodiscard]] Interval window(u64 margin) const {
    Interval bases = widened(stretch_, margin).clipped(fragment().info.interval());
    if (continues_) bases.start = stretch_.start - 1;
    return bases;
  }

  // An insertion after a fragment's last base belongs to the region that has that base.
  [[nodiscard]] Interval reported() const {
    Interval bases = region_.bases;
    if (bases.end == fragment().info.interval().end) ++bases.end;
    return bases;
  }

  // Nothing if the window has to be widened first.
  std::optional<Sites> try_window() {
    const Region around{region_.label, region_.fragments, window(margin_)};
    if (!finder_) finder_.emplace(*reader_, around, PassOptions{.context = 0, .tails = true});
    if (!passes_) passes_ = finder_->finish();
    const LoadedPasses loaded(*reader_, std::move(*passes_));
    finder_.reset();
    passes_.reset();

    const SiteWindow sites(loaded, Target(around, 0), fragment(), haplotypes_);
    const Interval closed = sites.closed(stretch_);
    const bool bounded = sites.bounds(closed);
    if (around.bases != window(kWidestMargin) && margin_ < kWidestMargin &&
        (!bounded || sites.has_loose_end(closed, widened(stretch_, context_)))) {
      margin_ = std::min(kWidestMargin, std::max<u64>(margin_ * 8, 4096));
      return std::nullopt;
    }
    Sites found = sites.sites(closed, reported());
    if (!bounded) {
      found.notes.push_back(
          text("{}: a site in {}-{} has no end within {} bases, and is left out; FASTA has its sequences",
               region_.label, closed.start, closed.end, kWidestMargin));
    }
    advance(closed.end + 1);
    return found;
  }

  void advance(u64 reached) {
    continues_ = reached < parts_[part_].bases.end;
    if (continues_) {
      reader_->session().release();
      begin_stretch(reached);
    } else if (++part_ < parts_.size()) {
      begin_stretch(parts_[part_].bases.start);
    }
  }

  reader::Format2Reader* reader_;
  Region region_;
  u64 context_;
  std::vector<Haplotype> haplotypes_;
  std::vector<reader::PathInterval> parts_;
  size_t part_ = 0;
  Interval stretch_;
  bool continues_ = false;
  u64 margin_ = 0;
  std::optional<PassFinder> finder_;
  std::optional<Passes> passes_;
};

SiteFinder::SiteFinder(reader::Format2Reader& reader, Region region, u64 context, std::vector<Haplotype> haplotypes)
    : search_(std::make_unique<Search>(reader, std::move(region), context, std::move(haplotypes))) {}
SiteFinder::SiteFinder(SiteFinder&&) noexcept = default;
SiteFinder& SiteFinder::operator=(SiteFinder&&) noexcept = default;
SiteFinder::~SiteFinder() = default;

std::optional<Sites> SiteFinder::next() { return search_->next(); }

}  // namespace pngr::region
