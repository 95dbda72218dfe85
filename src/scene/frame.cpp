#include "scene/frame.h"

#include <cmath>

#include "scene/words.h"

namespace pngr::scene {
namespace {

constexpr float kLine = 17;
constexpr float kGeneLane = 25;
constexpr size_t kGeneLanes = 3;
constexpr float kPixelsForLabelledGene = 12;

// Breaks at spaces.
float draw_paragraph(Scene& scene, float y, std::string_view words, Font font) {
  const float room = scene.width - (2 * kMargin);
  for (; !words.empty(); y += kLine) {
    size_t end = words.size();
    while (text_width(words.substr(0, end), font.size) > room && words.rfind(' ', end - 1) - 1 < end) {
      end = words.rfind(' ', end - 1);
    }
    scene.label(kMargin, y + (kLine / 2), fitted(words.substr(0, end), font.size, room), font);
    words.remove_prefix(std::min(end + 1, words.size()));
  }
  return y;
}

float draw_legend(Scene& scene, float y, std::span<const LegendEntry> legend) {
  float x = kMargin;
  for (const auto& [color, words, alternate] : legend) {
    const float swatches = alternate ? 25 : 14;
    const float width = swatches + text_width(words, 11);
    if (x > kMargin && x + width > scene.width - kMargin) {
      x = kMargin;
      y += kLine;
    }
    scene.rectangle({x, y + 4, 10, 10}, color);
    if (alternate) scene.rectangle({x + 11, y + 4, 10, 10}, *alternate);
    scene.label(x + swatches, y + 9, words, {.color = Color::muted});
    x += width + 14;
  }
  return y + kLine;
}

Target gene_target(const format::Gene& gene) {
  Target target{TargetKind::gene, gene.name, {{"Id", gene.id}, {"Type", gene.type}}, gene.bases};
  target.facts.emplace_back("Position", region_text(gene.contig, gene.bases));
  target.facts.emplace_back("Length", length_text(gene.bases.length()));
  if (gene.strand != format::Strand::unknown) {
    target.facts.emplace_back("Strand", gene.strand == format::Strand::forward ? "+" : "-");
  }
  return target;
}

// A gene that finds no lane with room for its name goes without one, on a line of its own.
float draw_genes(Scene& scene, float y, std::span<const format::Gene> genes) {
  if (genes.empty()) return y;
  draw_gutter_label(scene, y + 7, "Genes");
  const bool crowded = static_cast<float>(genes.size()) * kPixelsForLabelledGene > scene.plot.width;
  std::vector<float> lane_ends;
  std::vector<const format::Gene*> unlabelled;
  const auto draw = [&](const format::Gene& gene, float top) {
    const Box box = scene.box_of(gene.bases, top + 3, 8, 1.5F);
    if (gene.strand == format::Strand::unknown) return scene.rectangle(box, Color::gene);
    scene.arrow(box, gene.strand == format::Strand::reverse, Color::gene);
  };
  for (const format::Gene& gene : genes) {
    const Box box = scene.box_of(gene.bases, 0, 0);
    const std::string name = fitted(gene.name, 10, 140);
    const float half = text_width(name, 10) / 2;
    const float centre = std::min(std::max(box.x + (box.width / 2), scene.plot.x + half), scene.plot.right() - half);
    const float left = std::min(box.x, centre - half);
    const auto lane = static_cast<size_t>(std::ranges::find_if(lane_ends, [&](float end) { return end + 6 < left; }) -
                                          lane_ends.begin());
    if (crowded || lane == kGeneLanes) {
      unlabelled.push_back(&gene);
      continue;
    }
    lane_ends.resize(std::max(lane_ends.size(), lane + 1));
    lane_ends[lane] = std::max(box.right(), centre + half);
    const float top = y + (static_cast<float>(lane) * kGeneLane);
    draw(gene, top);
    scene.label(centre, top + 18, name, {10, Color::gene, Anchor::middle});
    scene.target({left, top, lane_ends[lane] - left, kGeneLane}, gene_target(gene));
  }
  y += static_cast<float>(lane_ends.size()) * kGeneLane;
  for (const format::Gene* gene : unlabelled) {
    draw(*gene, y);
    scene.target(scene.box_of(gene->bases, y, 14, 3), gene_target(*gene));
  }
  return y + (unlabelled.empty() ? 2.0F : 16.0F);
}

}  // namespace

Scene blank_scene(Level level, const std::string& name, Interval bases, const Options& options) {
  Scene scene{.level = level, .name = name, .bases = bases, .title = region_text(name, bases)};
  scene.width = std::clamp(options.width, kLeastWidth, kMostWidth);
  const float gutter = options.narrow() ? 84 : 140;
  scene.plot = {gutter, 0, scene.width - gutter - kMargin, 0};
  scene.knots = {{bases.start, gutter}, {bases.end, scene.plot.right()}};
  return scene;
}

float draw_ruler(Scene& scene, float y) {
  const float left = scene.knots.front().x;
  const float right = scene.knots.back().x;
  const float label_width = text_width(with_commas(scene.bases.end), 10) + 24;
  const u64 step = round_step(static_cast<double>(scene.bases.length()) * label_width / std::max(right - left, 1.0F));
  scene.rectangle({left, y + 19, right - left, 1}, Color::muted);
  float free_from = scene.plot.x - 30;
  for (u64 tick = ceil_div(scene.bases.start, step); tick <= scene.bases.end / step; ++tick) {
    const float x = scene.x_of(tick * step);
    const std::string number = with_commas(tick * step);
    const float half = text_width(number, 10) / 2;
    scene.rectangle({std::min(x, right - 1), y + 14, 1, 5}, Color::muted);
    if (x - half < free_from || x + half > scene.width) continue;
    scene.label(x, y + 7, number, {10, Color::muted, Anchor::middle});
    free_from = x + half + 8;
  }
  return y + 24;
}

float draw_header(Scene& scene, const std::string& subtitle, std::span<const LegendEntry> legend,
                  std::span<const format::Gene> genes) {
  scene.description = text("{}: {}", scene.title, subtitle);
  float y = draw_paragraph(scene, 8, scene.title, {.size = 14, .bold = true});
  y = draw_paragraph(scene, y + 1, text("{} · {}", length_text(scene.bases.length()), subtitle),
                     {.color = Color::muted});
  scene.plot.y = draw_legend(scene, y, legend) + 6;
  return draw_genes(scene, draw_ruler(scene, scene.plot.y), genes);
}

void draw_gutter_label(Scene& scene, float middle, std::string_view words, Font font) {
  font.anchor = Anchor::end;
  scene.label(scene.plot.x - 10, middle, fitted(words, font.size, scene.plot.x - 14), font);
}

void end_scene(Scene& scene, float y) {
  scene.height = std::ceil(y + kMargin);
  scene.plot.height = scene.height - scene.plot.y;
}

float draw_notice(Scene& scene, float y, const std::string& words) {
  scene.description += ". " + words;
  return draw_paragraph(scene, y + 20, words, {.size = 13});
}

}  // namespace pngr::scene
