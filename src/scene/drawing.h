// What the drawings of haplotypes share while a scene is made, and the drawings themselves.
#pragma once
#include <optional>

#include "scene/align.h"
#include "scene/frame.h"

namespace pngr::scene {

inline constexpr std::string_view kVariesNote = "carriers differ within it; the sequence is one version";

struct Drawing {
  Drawing(const Locus& shown, std::span<const format::Gene> shown_genes, const Options& given);

  const Locus& locus;
  std::span<const format::Gene> genes;
  const Options& options;
  Alignment alignment;
  std::vector<SceneHaplotype> haplotypes;
  std::vector<bool> kept;  // by walk: the filter lets it through
  std::vector<bool> highlighted;

  [[nodiscard]] Scene blank(Level level) const;
  // The part of the locus in which a walk is drawn.
  [[nodiscard]] Interval extent(u32 walk) const;
  // Those of a walk's variants that lie there.
  [[nodiscard]] std::vector<u32> variants_of(u32 walk) const;
  [[nodiscard]] std::vector<u32> carriers(std::span<const u32> walks) const;
  // Haplotypes in format 2. In format 1, traversals.
  [[nodiscard]] u64 count(std::span<const u32> walks) const;
  // "90 haplotypes", or in format 1 the patterns that are drawn.
  [[nodiscard]] std::string census(size_t patterns) const;
  // What the variants weigh when walks are ordered by similarity.
  [[nodiscard]] std::vector<float> variant_weights() const;
  // A notice if no walk is left to draw. Sets the scene's height.
  void finish(Scene& scene, float y) const;
};

void draw_tile_borders(const Locus& locus, bool between_nodes, float top, float bottom, Scene& scene);

// Empty if `only_if_legible` and the nodes or the patterns are too many to tell apart.
[[nodiscard]] std::optional<Scene> draw_tubes(const Drawing& drawing, bool only_if_legible);
// `level` is rows or bins.
[[nodiscard]] Scene draw_aligned(const Drawing& drawing, Level level);
// Empty if `only_if_copies_differ` and no large repeat varies in number.
[[nodiscard]] std::optional<Scene> draw_lengths(const Drawing& drawing, bool only_if_copies_differ);

// The drawing that the options ask for, or that suits the locus. It does not depend on the order of nodes or tiles.
[[nodiscard]] Scene draw_locus(const Locus& locus, std::span<const format::Gene> genes, const Options& options);

}  // namespace pngr::scene
