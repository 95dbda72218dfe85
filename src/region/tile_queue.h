// Goes through any number of tiles in bounded memory.
#pragma once
#include "reader/format2_reader.h"

namespace pngr::region {

inline constexpr size_t kTilesAtOnce = 64;  // what a long query reads in one round, and makes its session keep

class TileQueue {
 public:
  explicit TileQueue(reader::Format2Reader& reader) noexcept : reader_(&reader) {}

  void add(std::span<const TileId> ids) { ids_.insert(ids_.end(), ids.begin(), ids.end()); }
  [[nodiscard]] std::span<const TileId> ids() const noexcept { return ids_; }  // all that were added
  [[nodiscard]] bool done() const noexcept { return next_ == ids_.size(); }
  // Null at the end. A step in the sense of session.h.
  [[nodiscard]] std::shared_ptr<const WalkedTile> next();

 private:
  reader::Format2Reader* reader_;
  std::vector<TileId> ids_;
  size_t next_ = 0;
  size_t fetched_ = 0;
  size_t released_ = 0;
};

}  // namespace pngr::region
