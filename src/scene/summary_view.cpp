#include "scene/summary_view.h"

#include <cmath>
#include <numeric>

#include "scene/words.h"

namespace pngr::scene {
namespace {

constexpr float kTrackHeight = 70;
constexpr float kTrackHeading = 26;
constexpr float kOverviewHeight = 18;

std::string value_text(double value) {
  return value >= 100 ? with_commas(static_cast<u64>(std::min(std::round(value), 1e18))) : text("{:.3g}", value);
}

double highest(const Track& track) { return track.values.empty() ? 0 : std::ranges::max(track.values); }

// With `cap`, only so much of the top of each bar.
void draw_bars(const Tracks& tracks, const Track& track, Box area, Color color, Scene& scene,
               float cap = kTrackHeight) {
  const double most = highest(track);
  for (size_t bin = 0; bin < tracks.bins.size(); ++bin) {
    if (track.values[bin] <= 0) continue;
    const float height = std::max(1.0F, static_cast<float>(track.values[bin] / most) * area.height);
    scene.rectangle(scene.box_of(tracks.bins[bin], area.bottom() - height, std::min(height, cap)), color);
  }
}

// A track that is mostly near its top is drawn as a line, since its bars would be one loud block.
void draw_track(const Tracks& tracks, const Track& track, Box area, Color color, Scene& scene) {
  const double total = std::accumulate(track.values.begin(), track.values.end(), 0.0);
  if (total < 0.6 * highest(track) * static_cast<double>(track.values.size()))
    return draw_bars(tracks, track, area, color, scene);
  draw_bars(tracks, track, area, Color::node, scene);
  draw_bars(tracks, track, area, color, scene, 2);
}

Target bin_target(const Tracks& tracks, size_t bin) {
  Target target{
      .kind = TargetKind::bin, .title = region_text(tracks.name, tracks.bins[bin]), .bases = tracks.bins[bin]};
  for (const Track& track : tracks.tracks) {
    target.facts.emplace_back(track.name, text("{} {}", value_text(track.values[bin]), track.unit));
  }
  return target;
}

}  // namespace

Scene draw_summary(const Tracks& tracks, std::span<const format::Gene> genes, const Options& options) {
  Scene scene = blank_scene(Level::summary, tracks.name, tracks.bases, options);
  std::vector<LegendEntry> legend;
  legend.reserve(tracks.tracks.size());
  for (const Track& track : tracks.tracks) legend.push_back({nth(Color::category, legend.size()), track.name});
  const std::string subtitle = text("summary in {} · zoom in for haplotypes", counted(tracks.bins.size(), "bin"));
  float y = scene.header_height = draw_header(scene, subtitle, legend, genes);
  if (tracks.bins.empty()) y = draw_notice(scene, y, "The archive has no summary of this stretch. Zoom in.");
  for (size_t at = 0; at < tracks.tracks.size() && !tracks.bins.empty(); ++at) {
    const Track& track = tracks.tracks[at];
    const Box area{scene.plot.x, y + kTrackHeading, scene.plot.width, kTrackHeight};
    scene.label(area.x, area.y - 10, fitted(text("{}, {}", track.name, track.unit), 11, area.width), {.bold = true});
    draw_gutter_label(scene, area.y + 4, value_text(highest(track)), {10, Color::muted});
    draw_gutter_label(scene, area.bottom() - 3, "0", {10, Color::muted});
    scene.rectangle({area.x, area.bottom(), area.width, 1}, Color::rule);
    draw_track(tracks, track, area, legend[at].color, scene);
    y = area.bottom() + 4;
  }
  for (size_t bin = 0; bin < tracks.bins.size(); ++bin) {
    scene.target(scene.box_of(tracks.bins[bin], scene.header_height, y - scene.header_height), bin_target(tracks, bin));
  }
  end_scene(scene, y);
  return scene;
}

Scene draw_overview(const Tracks& tracks, const Options& options) {
  Scene scene = blank_scene(Level::overview, tracks.name, tracks.bases, options);
  scene.description = "Overview of " + scene.title;
  const Box area{scene.plot.x, 5, scene.plot.width, kOverviewHeight};
  draw_gutter_label(scene, area.middle(), tracks.name.substr(tracks.name.rfind('#') + 1), {.bold = true});
  scene.rectangle(area, Color::node);
  if (!tracks.bins.empty()) {
    const Track& track = tracks.tracks[0];
    draw_bars(tracks, track, area, Color::plain_tube, scene);
    const float room = area.width - (2 * text_width(with_commas(tracks.bases.end), 9));
    scene.label(area.x + (area.width / 2), area.bottom() + 8, fitted(text("{} {}", track.name, track.unit), 9, room),
                {9, Color::muted, Anchor::middle});
  }
  scene.label(area.x, area.bottom() + 8, with_commas(tracks.bases.start), {9, Color::muted});
  scene.label(area.right(), area.bottom() + 8, with_commas(tracks.bases.end), {9, Color::muted, Anchor::end});
  end_scene(scene, area.bottom() + 4);
  return scene;
}

}  // namespace pngr::scene
