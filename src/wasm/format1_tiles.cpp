#include "format1/traversal_digest.h"
#include "reader/format1_paths.h"
#include "wasm/tile_query.h"

namespace pngr::wasm {
namespace {

constexpr size_t kTilesPerRound = 64;  // about a megabase, which is all that a stream of tiles holds at once

class Format1Tiles final : public TileQuery {
 public:
  Format1Tiles(Call& call, const Arguments& arguments, Tiles tiles)
      : reader_(call.session()), query_(read_query(arguments)), plan_(reader_.plan(query_)), keeps_(tiles) {
    const std::optional<u64> offset = arguments.optional_number("archiveOffset");
    if (!offset) return;
    std::erase_if(plan_, [&](const reader::PlannedTile& tile) { return tile.entry.payload.range.offset != offset; });
    if (plan_.empty()) fail(ErrorKind::not_found, "the tile is not one of this archive's");
  }

  size_t size() override { return plan_.size(); }

  std::shared_ptr<const format1::RegionTile> tile(size_t index) override {
    const size_t first = index - (index % kTilesPerRound);
    if (first != batch_start_) {
      if (first != released_for_) reader_.session().release();
      released_for_ = first;
      reader_.prefetch(batch(first));
      batch_start_ = first;
    }
    auto loaded = reader_.tile(plan_[index]);
    if (keeps_ == Tiles::kept && index == kept_.size()) kept_.push_back(loaded);
    return loaded;
  }

  std::vector<format1::Group> groups(size_t index) override {
    reader::Format1Paths paths(reader_);
    const auto loaded = tile(index);
    if (index == batch_start_) (void)paths.pages(batch(index));
    const auto page = paths.pages({&plan_[index], 1}).at(0);
    std::vector<format1::Group> groups;
    for (const u32 number : match_groups(*page, traversal_digests(*loaded), loaded->traversals.weights)) {
      groups.push_back(page->groups[number]);
    }
    return groups;
  }

  format1::RegionGraph graph() override { return merge_tiles(kept_, query_); }

 private:
  [[nodiscard]] std::span<const reader::PlannedTile> batch(size_t first) const {
    return std::span(plan_).subspan(first, std::min(kTilesPerRound, plan_.size() - first));
  }

  reader::Format1Reader reader_;
  format1::Query query_;
  std::vector<reader::PlannedTile> plan_;
  Tiles keeps_;
  format1::TileList kept_;
  std::optional<size_t> batch_start_;
  size_t released_for_ = 0;
};

}  // namespace

std::unique_ptr<TileQuery> format1_tiles(Call& call, const Arguments& arguments, Tiles tiles) {
  return std::make_unique<Format1Tiles>(call, arguments, tiles);
}

}  // namespace pngr::wasm
