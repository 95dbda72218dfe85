// Rows on the reference's coordinates: each difference as a mark, or the small ones counted in bins.
#include <array>
#include <cmath>

#include "scene/bins.h"
#include "scene/marks.h"
#include "scene/rows.h"
#include "scene/words.h"

namespace pngr::scene {
namespace {

constexpr std::array<std::string_view, kChangeCount> kChangeNames{"Substitution", "Insertion",   "Deletion",
                                                                  "Inversion",    "Duplication", "Replacement"};
constexpr float kTrackHeight = 26;
constexpr float kLetterWidth = 8;
constexpr u64 kLongestShownAllele = 20'000;

Color color_of(Change change) { return nth(Color::substitution, static_cast<size_t>(change)); }

class AlignedView {
 public:
  AlignedView(const Drawing& drawing, Level level);
  Scene draw();

 private:
  [[nodiscard]] bool is_marked(const Variant& variant) const {
    return variant.size() >= least_marked_ && !variant.silent;
  }
  [[nodiscard]] Box mark_box(const Variant& variant, float y, float height) const;
  [[nodiscard]] std::vector<LegendEntry> legend() const;
  [[nodiscard]] u64 count_crossing(u64 position);
  [[nodiscard]] Target site_target(const Variant& variant, double& share);
  float draw_frequencies(float y);
  void draw_bars(const Row& row, Marks& bars, Marks& marks) const;
  void draw_variants(const Row& row, Marks& wide, Marks& thin);
  void draw_reference_bases(const Row& row);
  void draw_tiles(float bottom);

  const Drawing* drawing_;
  const Locus* locus_;
  Scene scene_;
  std::vector<Row> rows_;
  float base_width_;
  u64 least_marked_ = 0;
  std::optional<Bins> bins_;
  // By the end of a stretch that one set of walks crosses: its start, and their count.
  std::map<u64, std::pair<u64, u64>> crossing_;
};

AlignedView::AlignedView(const Drawing& drawing, Level level)
    : drawing_(&drawing),
      locus_(&drawing.locus),
      scene_(drawing.blank(level)),
      rows_(gather_rows(drawing, false)),
      base_width_(scene_.plot.width / static_cast<float>(locus_->bases.length())) {
  if (level != Level::bins) return;
  least_marked_ = std::max(kStructuralBases, locus_->bases.length() / 2000);
  bins_.emplace(drawing, rows_, scene_.plot.width, least_marked_);
}

Box AlignedView::mark_box(const Variant& variant, float y, float height) const {
  const float thin = base_width_ > 0.015F ? 2 : 1;
  return scene_.box_of(variant.bases, y, height, variant.size() >= kStructuralBases ? 3 : thin);
}

std::vector<LegendEntry> AlignedView::legend() const {
  std::vector<LegendEntry> entries{{Color::same, "As the reference"}};
  if (bins_) bins_->explain(entries);
  std::array<bool, kChangeCount> seen{};
  for (const Variant& variant : drawing_->alignment.variants)
    seen[static_cast<size_t>(variant.change)] |= is_marked(variant);
  for (size_t change = 0; change < kChangeCount; ++change) {
    if (seen[change]) entries.push_back({color_of(static_cast<Change>(change)), std::string(kChangeNames[change])});
  }
  entries.push_back({Color::background, locus_->anonymous() ? "Blank: not stored" : "Blank: nothing aligned here"});
  return entries;
}

u64 AlignedView::count_crossing(u64 position) {
  const auto known = crossing_.upper_bound(position);
  if (known != crossing_.end() && known->second.first <= position) return known->second.second;
  std::vector<u32> crossing;
  Interval steady{0, UINT64_MAX};
  for (u32 walk = 0; walk < locus_->walks.size(); ++walk) {
    const Interval extent = drawing_->extent(walk);
    if (extent.start <= position && position < extent.end) crossing.push_back(walk);
    for (const u64 border : {extent.start, extent.end}) {
      steady = steady.clipped(border <= position ? Interval{border, UINT64_MAX} : Interval{0, border});
    }
  }
  return (crossing_[steady.end] = {steady.start, drawing_->count(crossing)}).second;
}

// Its carriers are counted among those that cross its first base.
Target AlignedView::site_target(const Variant& variant, double& share) {
  const u64 position = std::max(variant.bases.start, locus_->bases.start);
  const auto crosses = [&](u32 walk) { return drawing_->extent(walk).overlaps({position, position + 1}); };
  std::vector<u32> carrying;
  std::ranges::copy_if(variant.walks, std::back_inserter(carrying), crosses);
  const u64 count = drawing_->count(carrying);
  const u64 total = std::max<u64>(count_crossing(position), 1);
  share = static_cast<double>(count) / static_cast<double>(total);
  const auto allele = [&](std::span<const Step> steps, u64 length) {
    return length == 0 ? "nothing" : length <= 24 ? locus_->sequence(steps) : length_text(length);
  };
  const auto replaced = std::span(locus_->reference).subspan(variant.from, variant.to - variant.from);
  Target target{TargetKind::site,
                text("{} at {}", kChangeNames[static_cast<size_t>(variant.change)], with_commas(variant.bases.start)),
                {{"Reference", allele(replaced, variant.bases.length())},
                 {"Allele", allele(variant.steps, variant.length)},
                 {locus_->anonymous() ? "Traversals" : "Carriers", share_text(count, total)}},
                variant.bases,
                drawing_->carriers(variant.walks),
                {},
                variant.length <= kLongestShownAllele ? locus_->sequence(variant.steps) : ""};
  if (variant.varies) target.facts.emplace_back("Note", kVariesNote);
  return target;
}

// Adds a target for each site. Their hits follow the rows', so `draw` adds those.
float AlignedView::draw_frequencies(float y) {
  draw_gutter_label(scene_, y + (kTrackHeight / 2),
                    locus_->anonymous()          ? "Share"
                    : drawing_->options.narrow() ? "Frequency"
                                                 : "Allele frequency");
  scene_.rectangle({scene_.plot.x, y + kTrackHeight, scene_.plot.width, 1}, Color::rule);
  Marks bars(1);
  for (const Variant& variant : drawing_->alignment.variants) {
    if (!is_marked(variant)) continue;
    double share = 0;
    scene_.targets.push_back(site_target(variant, share));
    const float height = std::max(1.0F, static_cast<float>(share) * kTrackHeight);
    Box bar = mark_box(variant, y + kTrackHeight - height, height);
    if (bar.width > 12 && variant.size() >= kStructuralBases) bar.height = std::min(height, 2.0F);
    bars.add(0, bar, color_of(variant.change));
  }
  bars.draw(scene_);
  return y + kTrackHeight + 2;
}

// A pass that runs against the rest of its contig is an inversion too long for one pass to hold.
void AlignedView::draw_bars(const Row& row, Marks& bars, Marks& marks) const {
  const u32 longest = std::ranges::max(row.walks, {}, [&](u32 walk) { return locus_->walks[walk].bases.length(); });
  for (size_t at = 0; at < row.walks.size(); ++at) {
    const Walk& walk = locus_->walks[row.walks[at]];
    const Interval extent = drawing_->extent(row.walks[at]);
    if (extent.empty()) continue;
    const bool turned = walk.contig == locus_->walks[longest].contig && walk.reverse != locus_->walks[longest].reverse;
    bars.add(walk.tile, scene_.box_of(extent, row.y, row.height),
             turned ? Color::inversion : row_color(*drawing_, row));
    if (at == 0 || locus_->walks[row.walks[at - 1]].contig != walk.contig || walk.is_reference) continue;
    const Interval between{drawing_->extent(row.walks[at - 1]).end, extent.start};
    if (!between.empty() && row.height >= 3)
      marks.add(0, scene_.box_of(between, row.y + (row.height / 2) - 0.5F, 1), Color::muted);
  }
}

void AlignedView::draw_variants(const Row& row, Marks& wide, Marks& thin) {
  for (const u32 walk : row.walks) {
    const std::vector<u32> variants = drawing_->variants_of(walk);
    const Box bar = scene_.box_of(drawing_->extent(walk), row.y, row.height);
    for (size_t at = 0; at < variants.size(); ++at) {
      const Variant& variant = drawing_->alignment.variants[variants[at]];
      if (!is_marked(variant)) continue;
      const Box box = mark_box(variant, row.y, row.height);
      (variant.size() >= kStructuralBases ? wide : thin).add(variants[at], box, color_of(variant.change));
      if (row.height < kLeastNamedRow) continue;
      const float next = at + 1 < variants.size()
                             ? scene_.x_of(drawing_->alignment.variants[variants[at + 1]].bases.start)
                             : bar.right();
      if (variant.length >= variant.bases.length() + kStructuralBases && next - box.right() > 44) {
        scene_.label(box.right() + 2, box.middle(), "+" + length_text(variant.length - variant.bases.length()),
                     {.size = 9});
      } else if (variant.size() == 1 && variant.change == Change::substitution && base_width_ >= kLetterWidth) {
        scene_.label(box.x + (box.width / 2), box.middle(), locus_->sequence(variant.steps),
                     {9, Color::background, Anchor::middle, true});
      }
    }
  }
}

void AlignedView::draw_reference_bases(const Row& row) {
  for (size_t step = locus_->first_step_past(locus_->bases.start);
       step < locus_->reference.size() && locus_->starts[step] < locus_->bases.end; ++step) {
    const std::string letters = locus_->sequence({&locus_->reference[step], 1});
    const Interval shown = locus_->reference_bases(step).clipped(locus_->bases);
    for (u64 base = shown.start; base < shown.end; ++base) {
      scene_.label(scene_.x_of(base) + (base_width_ / 2), row.y + (row.height / 2),
                   letters.substr(static_cast<size_t>(base - locus_->starts[step]), 1),
                   {10, Color::ink, Anchor::middle});
    }
  }
}

void AlignedView::draw_tiles(float bottom) {
  draw_tile_borders(*locus_, false, scene_.header_height, bottom, scene_);
  for (const Row& row : rows_) {
    const Box bar = scene_.box_of(drawing_->extent(row.walks[0]), row.y, row.height);
    const u64 weight = locus_->walks[row.walks[0]].weight;
    if (row.height < 12 || bar.width < 60 || weight == 1) continue;
    const std::string words = text("×{}", weight);
    scene_.rectangle({bar.x + 4, bar.middle() - 5, text_width(words, 9) + 2, 10}, Color::background);
    scene_.label(bar.x + 5, bar.middle(), words, {.size = 9});
  }
}

Scene AlignedView::draw() {
  const auto marked =
      std::ranges::count_if(drawing_->alignment.variants, [&](const Variant& v) { return is_marked(v); });
  const std::string found = !bins_ ? counted(marked, "variant")
                                   : text("{} of {} or more", counted(marked, "variant"), length_text(least_marked_));
  const float top = draw_header(scene_, text("{} · {}", census_of(*drawing_, rows_), found), legend(), drawing_->genes);
  auto site = static_cast<u32>(scene_.targets.size());
  const float bottom = place_rows(*drawing_, rows_, draw_frequencies(top), scene_);
  Marks bars(locus_->tiles.size() + 1);
  Marks wide(drawing_->alignment.variants.size() + 1);
  Marks thin(drawing_->alignment.variants.size());
  for (const Row& row : rows_) draw_bars(row, bars, wide);
  bars.draw(scene_);
  if (bins_) bins_->draw(rows_, scene_);
  const size_t before_words = scene_.shapes.size();
  for (const Row& row : rows_) draw_variants(row, wide, thin);
  const size_t after_words = scene_.shapes.size();
  thin.draw(scene_);
  wide.draw(scene_);
  std::rotate(scene_.shapes.begin() + static_cast<std::ptrdiff_t>(before_words),
              scene_.shapes.begin() + static_cast<std::ptrdiff_t>(after_words), scene_.shapes.end());
  if (locus_->anonymous()) {
    draw_tiles(bottom);
  } else if (base_width_ >= kLetterWidth && drawing_->options.bases && !rows_.empty()) {
    draw_reference_bases(rows_[0]);
  }
  for (const Variant& variant : drawing_->alignment.variants) {
    if (is_marked(variant)) scene_.hits.push_back({scene_.box_of(variant.bases, top, bottom - top, 6), site++});
  }
  drawing_->finish(scene_, bottom);
  return std::move(scene_);
}

}  // namespace

Scene draw_aligned(const Drawing& drawing, Level level) { return AlignedView(drawing, level).draw(); }

}  // namespace pngr::scene
