// Lays out a format 1 archive: room for the root and the directory, payloads as they come, then the extensions.
#pragma once
#include "encoder/options.h"
#include "format1/directory.h"

namespace pngr::encoder {

class Format1Writer final : public format::BlobSink {
 public:
  // `out` is empty. The manifests need all but their first pages and entry counts.
  Format1Writer(io::OutputFile& out, std::vector<format1::Manifest> manifests, size_t extension_count);

  // Appends a payload. Tiles come by manifest and then by core. The offset in `entry` is ignored.
  void add_tile(u32 manifest, format1::Entry entry, Bytes stored);
  // Once all tiles are added, and before anything else is. Narrows the buckets of a manifest whose tiles do not fit its
  // pages, and then moves the payloads to make room for more pages.
  void end_tiles();

  // These append after the tiles.
  u64 append(Bytes bytes);  // returns the offset
  format::Locator put(Bytes content, format::Codec codec) override;
  void add_extension(std::string_view type, Bytes descriptor);

  // Writes the root and the directory, once the promised number of extensions is added. Then the file is whole.
  Summary finish();

  [[nodiscard]] std::span<const format1::Manifest> manifests() const noexcept { return manifests_; }
  [[nodiscard]] std::span<const format1::Entry> entries(size_t manifest) const noexcept { return entries_[manifest]; }
  // For reading payloads back.
  [[nodiscard]] const io::File& file() { return out_->flushed(); }

 private:
  void move_payloads(u64 from, u64 to);

  io::OutputFile* out_;
  std::vector<format1::Manifest> manifests_;
  size_t extension_count_;
  format1::Header header_;
  std::vector<std::vector<format1::Entry>> entries_;
  std::vector<format1::Extension> extensions_;
};

}  // namespace pngr::encoder
