#include "unpack/tile_sweep.h"

namespace pngr::unpack {

io::Path Resources::scratch() const {
  if (!scratch_dir.empty()) return scratch_dir;
  std::error_code missing;
  const io::Path folder = std::filesystem::temp_directory_path(missing);
  return missing ? "." : folder;
}

TileSweep::TileSweep(reader::Format2Reader& archive, unsigned threads, Progress& progress)
    : archive_(&archive),
      progress_(&progress),
      refs_(archive.tile_refs(0, archive.root().tile_count)),
      kernels_(threads) {}

std::vector<ByteRange> TileSweep::stored_ranges() const {
  std::vector<ByteRange> ranges;
  ranges.reserve(refs_.size());
  for (const format2::TileRef& ref : refs_)
    ranges.push_back({archive_->root().data_offset + ref.range.offset, ref.range.length});
  return ranges;
}

NamedTile TileSweep::decode(const format2::TileRef& ref, Bytes stored) const {
  NamedTile tile;
  archive_->explain_tile(ref,
                         [&] { tile = format2::decode_tile(stored, ref, archive_->session().limits().tile_bytes); });
  return tile;
}

WalkedTile TileSweep::walk(const format2::TileRef& ref, Bytes stored, unsigned worker) {
  WalkedTile tile;
  archive_->explain_tile(ref, [&] {
    tile = walk_tile(format2::decode_tile(stored, ref, archive_->session().limits().tile_bytes), kernels_[worker]);
  });
  return tile;
}

}  // namespace pngr::unpack
