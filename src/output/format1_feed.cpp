#include "output/format1_feed.h"

#include <utility>

namespace pngr::output {
namespace {

constexpr size_t kTilesDecodedAtOnce = 64;
constexpr size_t kTilesReadAtOnce = 8 * kTilesDecodedAtOnce;  // they wait in the cache of stored bytes

}  // namespace

Format1Feed::Format1Feed(reader::Session& session, const region::Region& region, u64 context)
    : session_(&session),
      query_{region.info().sample, region.info().contig, region.bases,
             static_cast<u32>(std::min<u64>(context, UINT32_MAX))},
      merged_(region.covered(region.bases).empty()) {}

std::span<const reader::PlannedTile> Format1Feed::planned(size_t first, size_t most) const noexcept {
  return std::span(plan_).subspan(first, std::min(most, plan_.size() - first));
}

format1::TileList Format1Feed::load_batch(size_t first) {
  reader::Format1Reader reader(*session_);
  if (first % kTilesReadAtOnce == 0) reader.prefetch(planned(first, kTilesReadAtOnce));
  return reader.tiles(planned(first, kTilesDecodedAtOnce));
}

bool Format1Feed::merge() {
  if (merged_) return true;
  if (plan_.empty()) plan_ = reader::Format1Reader(*session_).plan(query_);
  if (plan_.size() <= kTilesDecodedAtOnce) {
    merging_ = load_batch(0);
  } else {
    for (const auto& tile : load_batch(merging_.size())) {
      merging_.push_back(std::make_shared<const format1::RegionTile>(format1::RegionTile{
          tile->stored, tile->head, tile->nodes, tile->links, tile->reference, tile->reference_bases}));
    }
    session_->release();
    if (merging_.size() < plan_.size()) return false;
  }
  haplotype_ = merging_.front()->head.haplotype;
  graph_ = format1::merge_tiles(std::exchange(merging_, {}), query_);
  merged_ = true;
  return true;
}

std::vector<Format1Feed::Stretch> Format1Feed::reference() const {
  std::vector<Stretch> stretches;
  for (const auto [start, side] : graph_.reference) {
    if (stretches.empty() || stretches.back().bases.end != start) stretches.push_back({{start, start}});
    stretches.back().bases.end += graph_.nodes.length(side / 2);
    stretches.back().steps.push_back(side);
  }
  return stretches;
}

std::optional<Format1Feed::Item> Format1Feed::next_tile() {
  if (handed_out_ == plan_.size()) return std::nullopt;
  const size_t place = handed_out_ % kTilesDecodedAtOnce;
  if (place == 0) {
    batch_ = load_batch(handed_out_);
    if (reader::Format1Reader reader(*session_); reader::Format1Paths::present(reader.root())) {
      members_ = reader::Format1Paths(reader).members(planned(handed_out_, batch_.size()), batch_);
    }
    session_->release();
  }
  ++handed_out_;
  return Item{batch_[place].get(), members_.tiles.empty() ? nullptr : &members_.tiles[place]};
}

}  // namespace pngr::output
