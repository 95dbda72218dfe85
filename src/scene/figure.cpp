#include "scene/figure.h"

#include "base/fail.h"
#include "scene/scene_maker.h"
#include "scene/svg.h"

namespace pngr::scene {
namespace {

class FigureStream final : public output::TextStream {
 public:
  FigureStream(reader::Session& session, const region::Region& region, const Options& options)
      : maker_(session, region, options), dark_(options.dark), grouped_(!options.attributes.columns().empty()) {
    if (!region.gaps().empty()) notes.push_back(region.gap_note());
  }

  bool next(std::string& out) override {
    const Scene scene = maker_.finish();
    const auto has_group = [](const SceneHaplotype& haplotype) { return !haplotype.group.empty(); };
    if (grouped_ && !scene.haplotypes.empty() && std::ranges::none_of(scene.haplotypes, has_group)) {
      notes.push_back(
          text("the table of attributes names none of these haplotypes, such as {}", scene.haplotypes.back().name));
    }
    out += svg_text(scene, dark_);
    return false;
  }

 private:
  SceneMaker maker_;
  bool dark_;
  bool grouped_;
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
