#include "scene/scene_maker.h"

#include "reader/archive_format.h"
#include "reader/gene_search.h"
#include "scene/archive_tiles.h"
#include "scene/drawing.h"
#include "scene/pass_locus.h"
#include "scene/summary_view.h"
#include "scene/tracks.h"

namespace pngr::scene {
namespace {

constexpr u64 kMostGeneBases = 30'000'000;  // above this, genes are one smear

}  // namespace

SceneMaker::SceneMaker(reader::Session& session, region::Region region, Options options)
    : session_(&session), region_(std::move(region)), options_(std::move(options)) {}

Scene SceneMaker::finish() {
  if (options_.level == Level::summary || options_.level == Level::overview ||
      region_.bases.length() > kMostHaplotypeBases) {
    return from_summaries();
  }
  if (region_.covered(region_.bases).empty()) return draw_locus({region_.name(), region_.bases}, {}, options_);
  return reader::archive_format(*session_) == 1 ? from_tiles() : from_passes();
}

Scene SceneMaker::from_summaries() {
  const auto bins = static_cast<size_t>(std::clamp(options_.width, kLeastWidth, kMostWidth));
  const Tracks tracks = read_tracks(*session_, region_, bins);
  if (options_.level == Level::overview) return draw_overview(tracks, options_);
  return draw_summary(tracks, genes_to_draw(*session_, region_), options_);
}

Scene SceneMaker::from_tiles() {
  const std::vector<format::Gene> genes = genes_to_draw(*session_, region_);
  const bool members = options_.members || !options_.filter.empty() || !options_.highlight.empty();
  return draw_locus(read_tile_locus(*session_, region_, members), genes, options_);
}

Scene SceneMaker::from_passes() {
  if (!reader_) reader_.emplace(*session_);
  if (!finder_) {
    region::PassOptions wanted = options_.passes;
    if (!wanted.samples.empty()) wanted.samples.push_back(region_.name());
    finder_.emplace(*reader_, region_, std::move(wanted));
  }
  if (!found_) found_ = finder_->finish();
  if (!loaded_) loaded_.emplace(*reader_, std::move(*found_));
  const std::vector<format::Gene> genes = genes_to_draw(*session_, region_);
  return draw_locus(locus_of_passes(region_, *loaded_), genes, options_);
}

std::vector<format::Gene> genes_to_draw(reader::Session& session, const region::Region& region) {
  if (region.bases.length() > kMostGeneBases) return {};
  return reader::GeneSearch(session).overlapping(region.info().sample, region.info().contig, region.bases);
}

}  // namespace pngr::scene
