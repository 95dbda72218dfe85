#include "scene/drawing.h"

#include "scene/words.h"

namespace pngr::scene {
namespace {

constexpr u64 kMostTubeBases = 4000;
constexpr u64 kMostRowBases = 150'000;

std::vector<std::string> terms_of(std::string_view list) {
  std::vector<std::string> terms(1);
  for (const char letter : lower_case(list)) {
    if (letter != ',' && letter != ' ') {
      terms.back() += letter;
    } else if (!terms.back().empty()) {
      terms.emplace_back();
    }
  }
  if (terms.back().empty()) terms.pop_back();
  return terms;
}

// For each walk, whether a term is its group or part of its name. A whole name, such as `S1#1`, is no part of `AS1#1`.
std::vector<bool> matching(const Drawing& drawing, std::string_view list, bool if_no_terms) {
  std::vector<std::string> terms = terms_of(list);
  std::vector<bool> matches(drawing.locus.walks.size(), if_no_terms && terms.empty());
  if (terms.empty()) return matches;
  sort_unique(terms);
  std::vector<bool> named;
  std::vector<std::string> parts = terms;
  for (const auto& [name, group] : drawing.haplotypes) {
    const bool whole = std::ranges::binary_search(terms, lower_case(name));
    if (whole) std::erase(parts, lower_case(name));
    named.push_back(whole || std::ranges::binary_search(terms, lower_case(group)));
  }
  for (size_t at = 0; at < matches.size(); ++at) {
    const Walk& walk = drawing.locus.walks[at];
    matches[at] = std::ranges::any_of(walk.haplotypes, [&](u32 haplotype) {
      const std::string name = lower_case(walk.contig.empty() ? drawing.haplotypes[haplotype].name : walk.contig);
      return named[haplotype] ||
             std::ranges::any_of(parts, [&](const std::string& part) { return name.find(part) != std::string::npos; });
    });
  }
  return matches;
}

std::vector<u32> chosen(const std::vector<bool>& flags) {
  std::vector<u32> indexes;
  for (u32 at = 0; at < flags.size(); ++at) {
    if (flags[at]) indexes.push_back(at);
  }
  return indexes;
}

// With a difference for every other pixel, the marks of a row run together, as if it had nothing in common.
bool is_crowded(const Drawing& drawing) {
  size_t marks = 0;
  for (const AlignedWalk& walk : drawing.alignment.walks) marks += walk.variants.size();
  return static_cast<float>(marks) > static_cast<float>(drawing.alignment.walks.size()) * drawing.options.width / 2;
}

}  // namespace

Drawing::Drawing(const Locus& shown, std::span<const format::Gene> shown_genes, const Options& given)
    : locus(shown), genes(shown_genes), options(given), alignment(align(shown)) {
  const size_t column = options.attributes.column(options.group_by);
  for (const Haplotype& haplotype : locus.haplotypes) {
    haplotypes.push_back({haplotype.name, options.attributes.value(haplotype, column)});
  }
  kept = matching(*this, options.filter, true);
  highlighted = matching(*this, options.highlight, false);
  for (u32 walk = 0; walk < kept.size(); ++walk) {
    const bool in_context_only = locus.anonymous() && extent(walk).empty();
    kept[walk] = locus.walks[walk].is_reference || (kept[walk] && !in_context_only);
  }
}

Scene Drawing::blank(Level level) const {
  Scene scene = blank_scene(level, locus.name, locus.bases, options);
  scene.haplotypes = haplotypes;
  return scene;
}

Interval Drawing::extent(u32 walk) const {
  const Interval bases = alignment.walks[walk].bases.clipped(locus.bases);
  return locus.anonymous() ? bases.clipped(locus.tiles[locus.walks[walk].tile]) : bases;
}

std::vector<u32> Drawing::variants_of(u32 walk) const {
  std::vector<u32> variants = alignment.walks[walk].variants;
  if (locus.anonymous()) std::erase_if(variants, [&](u32 id) { return !alignment.variants[id].touches(extent(walk)); });
  return variants;
}

std::vector<u32> Drawing::carriers(std::span<const u32> walks) const {
  std::vector<u32> found;
  for (const u32 walk : walks) {
    found.insert(found.end(), locus.walks[walk].haplotypes.begin(), locus.walks[walk].haplotypes.end());
  }
  if (!std::ranges::is_sorted(found)) std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

u64 Drawing::count(std::span<const u32> walks) const {
  if (!locus.anonymous()) return carriers(walks).size();
  u64 total = 0;
  for (const u32 walk : walks) total += locus.walks[walk].weight;
  return total;
}

std::string Drawing::census(size_t patterns) const {
  const std::vector<u32> walks = chosen(kept);
  if (locus.anonymous()) {
    return text("{} in {}, never joined across tiles (format 1)", counted(patterns, "pattern"),
                counted(locus.tiles.size(), "tile"));
  }
  const std::string all = counted(haplotypes.size(), "haplotype");
  return count(walks) == haplotypes.size() ? all : text("{} of {}", with_commas(count(walks)), all);
}

// A variant weighs more as it takes more of the picture, so that what the eye sees first is together.
std::vector<float> Drawing::variant_weights() const {
  std::vector<float> weights;
  const auto count_of_all = static_cast<double>(alignment.variants.size());
  for (const Variant& variant : alignment.variants) {
    const double share = std::min(1.0, static_cast<double>(variant.size()) / static_cast<double>(locus.bases.length()));
    weights.push_back(static_cast<float>((variant.size() >= kStructuralBases ? 3 : 1) + (share * count_of_all)));
  }
  return weights;
}

void Drawing::finish(Scene& scene, float y) const {
  const bool others = std::ranges::any_of(chosen(kept), [&](u32 walk) { return !locus.walks[walk].is_reference; });
  if (locus.reference.empty()) {
    y = draw_notice(scene, y, "The archive does not cover this stretch. Zoom out, or search for another region.");
  } else if (!others && !terms_of(options.filter).empty()) {
    y = draw_notice(scene, y,
                    text("No other haplotype here matches '{}'. Change or clear the filter.", options.filter));
  } else if (!others) {
    y = draw_notice(scene, y, "No other haplotype crosses this stretch. Zoom out to see where they are.");
  }
  end_scene(scene, y);
}

void draw_tile_borders(const Locus& locus, bool between_nodes, float top, float bottom, Scene& scene) {
  for (const Interval tile : locus.tiles) {
    if (tile.start <= locus.bases.start) continue;
    const u32 step = locus.first_step_past(tile.start - 1);
    const bool moved = between_nodes && step < locus.reference.size();
    const float x = scene.x_of(moved ? locus.reference_bases(step).end : tile.start);
    if (scene.x_of(tile.end) - x > 40) scene.rectangle({x - 2, top, 5, bottom - top}, Color::background);
    scene.rectangle({x, top, 1, bottom - top}, Color::ink);
  }
}

Scene draw_locus(const Locus& locus, std::span<const format::Gene> genes, const Options& options) {
  const Drawing drawing(locus, genes, options);
  const bool automatic = options.level == Level::automatic;
  const u64 span = locus.bases.length();
  std::optional<Scene> scene;
  if (!locus.reference.empty() && (options.level == Level::tubes || (automatic && span <= kMostTubeBases))) {
    scene = draw_tubes(drawing, automatic);
  }
  if (!scene && !locus.reference.empty() && !locus.anonymous() && (automatic || options.level == Level::lengths)) {
    scene = draw_lengths(drawing, automatic);
  }
  if (scene) return std::move(*scene);
  const bool binned =
      options.level == Level::bins || (options.level != Level::rows && (span > kMostRowBases || is_crowded(drawing)));
  return draw_aligned(drawing, binned ? Level::bins : Level::rows);
}

}  // namespace pngr::scene
