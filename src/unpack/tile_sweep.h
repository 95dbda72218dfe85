// Passes over every tile of a format 2 archive, on several threads and in bounded memory.
#pragma once
#include "base/progress.h"
#include "format2/tile.h"
#include "graph/walk_kernel.h"
#include "io/file.h"
#include "io/parallel.h"
#include "reader/format2_reader.h"
#include "unpack/range_sweep.h"

namespace pngr::unpack {

struct Resources {
  unsigned threads = 1;
  io::Path scratch_dir;  // empty for the system's folder of temporary files

  [[nodiscard]] io::Path scratch() const;
};

class TileSweep {
 public:
  TileSweep(reader::Format2Reader& archive, unsigned threads, Progress& progress);

  [[nodiscard]] reader::Format2Reader& archive() const noexcept { return *archive_; }
  [[nodiscard]] std::span<const format2::TileRef> refs() const noexcept { return refs_; }
  [[nodiscard]] unsigned threads() const noexcept { return static_cast<unsigned>(kernels_.size()); }

  // A progress phase in which `consume(ref, produce(ref, stored bytes, worker))` runs for each tile. `consume` takes
  // them in order, on one thread at a time.
  template <class Produce, class Consume>
  void run(std::string_view phase, const Produce& produce, const Consume& consume) {
    progress_->phase(phase, refs_.size(), "tiles");
    sweep_ranges(
        archive_->session(), stored_ranges(), threads(),
        [&](size_t tile, Bytes stored, unsigned worker) { return produce(refs_[tile], stored, worker); },
        [&](size_t tile, auto&& made) {
          consume(refs_[tile], std::forward<decltype(made)>(made));
          progress_->advance(1);
        });
  }

  // For `produce`. Damage is a `corrupt` error that names the tile.
  [[nodiscard]] NamedTile decode(const format2::TileRef& ref, Bytes stored) const;
  [[nodiscard]] WalkedTile walk(const format2::TileRef& ref, Bytes stored, unsigned worker);

 private:
  [[nodiscard]] std::vector<ByteRange> stored_ranges() const;

  reader::Format2Reader* archive_;
  Progress* progress_;
  std::vector<format2::TileRef> refs_;
  std::vector<WalkKernel> kernels_;
};

}  // namespace pngr::unpack
