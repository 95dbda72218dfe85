#include "unpack/tile_sweep.h"

namespace pngr::unpack {
namespace {

constexpr u64 kBatchBytes = u64{8} << 20;

}  // namespace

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

std::vector<Bytes> TileSweep::read_batch(size_t first) {
  reader::Session& session = archive_->session();
  session.release();
  // Tiles that lie end to end are read as one range.
  ByteRange batch = refs_[first].range;
  size_t end = first + 1;
  for (; end < refs_.size() && refs_[end].range.offset == batch.end(); ++end) {
    if (batch.length + refs_[end].range.length > std::min(kBatchBytes, session.limits().tile_bytes)) break;
    batch.length += refs_[end].range.length;
  }
  const Bytes bytes = session.bytes({{archive_->root().data_offset + batch.offset, batch.length}});
  std::vector<Bytes> stored;
  for (const format2::TileRef& ref : refs().subspan(first, end - first)) {
    stored.push_back(bytes.subspan(ref.range.offset - batch.offset, ref.range.length));
  }
  return stored;
}

NamedTile TileSweep::decode(const format2::TileRef& ref, Bytes stored) const {
  NamedTile tile;
  archive_->explain_tile(ref, [&] { tile = format2::decode_tile(stored, ref); });
  return tile;
}

WalkedTile TileSweep::walk(const format2::TileRef& ref, Bytes stored, unsigned worker) {
  WalkedTile tile;
  archive_->explain_tile(ref, [&] { tile = walk_tile(format2::decode_tile(stored, ref), kernels_[worker]); });
  return tile;
}

}  // namespace pngr::unpack
