#include "scene/bins.h"

#include "scene/marks.h"
#include "scene/words.h"

namespace pngr::scene {
namespace {

constexpr size_t kMostCells = 600'000;
constexpr size_t kFewestBins = 50;
constexpr float kLeastBinWidth = 3.5F;
constexpr u32 kNotCounted = UINT32_MAX;

}  // namespace

Bins::Bins(const Drawing& drawing, std::span<const Row> rows, float width, u64 below)
    : drawing_(&drawing), cells_(drawing.locus.walks.size()) {
  const Locus& locus = drawing.locus;
  const size_t stack = std::max<size_t>(rows.size() / std::max<size_t>(locus.tiles.size(), 1), 1);
  const size_t count = std::min(static_cast<size_t>(width / kLeastBinWidth), std::max(kMostCells / stack, kFewestBins));
  bases_ = round_step(static_cast<double>(locus.bases.length()) / static_cast<double>(count));
  first_ = locus.bases.start / bases_;
  std::vector<u32> bin_of;
  for (const Variant& variant : drawing.alignment.variants) {
    const u64 bin = (std::max(variant.bases.start, locus.bases.start) / bases_) - first_;
    bin_of.push_back(variant.size() < below && !variant.silent ? static_cast<u32>(bin) : kNotCounted);
  }
  u64 differences = 0;
  u64 filled = 0;
  for (const Row& row : rows) {
    for (const u32 walk : row.walks) {
      std::vector<Cell>& cells = cells_[walk];
      for (const u32 id : drawing.variants_of(walk)) {
        if (bin_of[id] == kNotCounted) continue;
        if (cells.empty() || cells.back().bin != bin_of[id]) cells.push_back({bin_of[id], 0});
        ++cells.back().differences;
        ++differences;
      }
      filled += cells.size();
    }
  }
  step_ = round_step(0.6 * static_cast<double>(differences) / static_cast<double>(std::max<u64>(filled, 1)));
}

void Bins::explain(std::vector<LegendEntry>& legend) const {
  for (size_t shade = 0; shade < kDensityShades; ++shade) {
    const u64 least = (shade * step_) + 1;
    const std::string range = step_ == 1 ? std::to_string(least) : text("{}–{}", least, least + step_ - 1);
    const bool last = shade + 1 == kDensityShades;
    legend.push_back(
        {nth(Color::density, shade), last ? text("{}+ small differences in {}", least, length_text(bases_)) : range});
  }
}

void Bins::draw(std::span<const Row> rows, Scene& scene) const {
  Marks marks(static_cast<size_t>((scene.bases.end / bases_) - first_ + 1));
  for (const Row& row : rows) {
    for (const u32 walk : row.walks) {
      const Interval extent = drawing_->extent(walk);
      for (const auto [bin, differences] : cells_[walk]) {
        const auto shade = static_cast<size_t>(std::min<u64>((differences - 1) / step_, kDensityShades - 1));
        const Interval bases = extent.clipped({(first_ + bin) * bases_, (first_ + bin + 1) * bases_});
        if (!bases.empty()) marks.add(bin, scene.box_of(bases, row.y, row.height), nth(Color::density, shade));
      }
    }
  }
  marks.draw(scene);
}

}  // namespace pngr::scene
