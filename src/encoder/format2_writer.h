// Lays out a format 2 archive: tiles as they come, then sections and indexes, and last the header and root.
#pragma once
#include "encoder/options.h"
#include "format/summary.h"
#include "format2/tile.h"

namespace pngr::encoder {

class Format2Writer final : public format::BlobSink {
 public:
  // `out` is empty.
  Format2Writer(io::OutputFile& out, unsigned threads);

  // Appends the next tile. The id and offset in `ref` are ignored.
  // `hanging` says that it starts with what did not fit into the tile before, such as the rest of a long insertion.
  void add_tile(Bytes stored, format2::TileRef ref, bool hanging);
  format::Locator put(Bytes content, format::Codec codec) override;

  // Once all tiles are added. Chooses the references that get a directory, which sections may then refer to.
  void list_references();
  void add_section(std::string_view type, Bytes descriptor, format::Codec codec);
  // A track for each listed reference.
  void add_summaries(std::span<const format::SummaryTrack> tracks);
  // Writes all that is left. Then the file is whole.
  Summary finish();

  [[nodiscard]] std::span<const format2::TileRef> tiles() const noexcept { return tiles_; }
  [[nodiscard]] bool hangs(size_t tile) const { return hanging_[tile]; }

  // The caller sets the window size, the counts of nodes and bases, the samples and the sections.
  format2::Root root;
  // For each path of the archive. Those whose sense is not "haplotype" can be listed as references.
  std::vector<PathInfo> paths;
  std::vector<Buffer> spans;  // from format2::pack_spans

 private:
  [[nodiscard]] u64 data_size() const noexcept;
  [[nodiscard]] std::vector<Buffer> directory_pages();
  [[nodiscard]] std::vector<Buffer> pages_of(const format2::Reference& reference) const;
  [[nodiscard]] std::vector<Buffer> name_pages();
  void append_pages(format2::PageTable& table, std::span<const Buffer> frames);
  void write_front();

  io::OutputFile& out_;
  unsigned threads_;
  std::vector<format2::TileRef> tiles_;
  std::vector<bool> hanging_;
};

}  // namespace pngr::encoder
