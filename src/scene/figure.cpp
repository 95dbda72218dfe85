#include "scene/figure.h"

#include "base/fail.h"
#include "output/query.h"
#include "reader/archive_format.h"
#include "region/resolve.h"
#include "scene/scene_maker.h"
#include "scene/svg.h"

namespace pngr::scene {
namespace {

class FigureStream final : public output::TextStream {
 public:
  FigureStream(reader::Session& session, region::Region region, Options options)
      : session_(&session), region_(std::move(region)), options_(std::move(options)) {
    if (!region_.gaps().empty()) notes.push_back(region_.gap_note());
  }

  bool next(std::string& out) override {
    if (!maker_) {
      resolve_samples();
      maker_.emplace(*session_, region_, options_);
    }
    const Scene scene = maker_->finish();
    const auto has_group = [](const SceneHaplotype& haplotype) { return !haplotype.group.empty(); };
    if (!options_.attributes.columns().empty() && !scene.haplotypes.empty() &&
        std::ranges::none_of(scene.haplotypes, has_group)) {
      notes.push_back(
          text("the table of attributes names none of these haplotypes, such as {}", scene.haplotypes.back().name));
    }
    out += svg_text(scene, options_.dark);
    return false;
  }

 private:
  void resolve_samples() {
    if (options_.passes.samples.empty()) return;
    output::expect_whole_haplotypes(reader::archive_format(*session_));
    reader::Format2Reader reader(*session_);
    options_.passes.samples = region::resolve_samples(reader, options_.passes.samples);
  }

  reader::Session* session_;
  region::Region region_;
  Options options_;
  std::optional<SceneMaker> maker_;
};

}  // namespace

std::unique_ptr<output::TextStream> open_figure(reader::Session& session, std::vector<region::Region> regions,
                                                const Options& options) {
  if (regions.size() != 1)
    fail(ErrorKind::usage, "a figure shows one region, not {}; make one for each", regions.size());
  regions[0].bases = regions[0].bases.clipped(regions[0].extent());
  return std::make_unique<FigureStream>(session, regions[0], options);
}

}  // namespace pngr::scene
