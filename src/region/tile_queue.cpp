#include "region/tile_queue.h"

namespace pngr::region {

std::shared_ptr<const WalkedTile> TileQueue::next() {
  if (done()) return nullptr;
  reader_->session().poll();
  if (next_ == fetched_) {
    if (next_ - released_ >= kTilesAtOnce) {
      reader_->session().release();
      released_ = next_;
    }
    const size_t count = std::min(kTilesAtOnce, ids_.size() - next_);
    reader_->prefetch_tiles(ids().subspan(next_, count));
    fetched_ += count;
  }
  auto tile = reader_->tile(ids_[next_]);
  ++next_;
  return tile;
}

}  // namespace pngr::region
