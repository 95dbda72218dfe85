// From a region of an archive to its scene, reading only what the drawing needs.
#pragma once
#include "format/genes.h"
#include "region/pass_finder.h"
#include "region/spans.h"
#include "scene/options.h"

namespace pngr::scene {

// Haplotypes are drawn up to this span, and summaries above it.
inline constexpr u64 kMostHaplotypeBases = 3'000'000;

// The region may also lie wholly in a gap of its path. The session must outlive the maker.
class SceneMaker {
 public:
  SceneMaker(reader::Session& session, region::Region region, Options options);  // reads nothing

  // A step in the sense of reader/session.h.
  [[nodiscard]] Scene finish();

 private:
  [[nodiscard]] Scene from_summaries();
  [[nodiscard]] Scene from_tiles();
  [[nodiscard]] Scene from_passes();

  reader::Session* session_;
  region::Region region_;
  Options options_;
  std::optional<reader::Format2Reader> reader_;
  std::optional<region::PassFinder> finder_;
  std::optional<region::Passes> found_;
  std::optional<region::LoadedPasses> loaded_;
};

// The genes that a scene of the region shows. A caller may read them ahead, beside the maker.
[[nodiscard]] std::vector<format::Gene> genes_to_draw(reader::Session& session, const region::Region& region);

}  // namespace pngr::scene
