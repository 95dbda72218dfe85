#include "encoder/format1_writer.h"

#include "base/fail.h"
#include "format/compress.h"

namespace pngr::encoder {
namespace {

using format1::Entry;
using format1::kMaxPageEntries;
using format1::Manifest;

constexpr size_t kBlockBytes = size_t{1} << 20;

// The first tile of a page that would overflow; null if all fit.
const Entry* crowded_page(const Manifest& manifest, std::span<const Entry> entries) {
  for (size_t first = 0; first + kMaxPageEntries < entries.size(); ++first) {
    if (manifest.page_of(entries[first].core.start) == manifest.page_of(entries[first + kMaxPageEntries].core.start)) {
      return &entries[first];
    }
  }
  return nullptr;
}

// A bucket stays a whole number of windows, so that no core crosses its border.
void fit_buckets(Manifest& manifest, std::span<const Entry> entries) {
  while (const Entry* crowded = crowded_page(manifest, entries)) {
    if (manifest.bucket_span == manifest.window_size) {
      fail(ErrorKind::limit,
           "{} needs more than the {} tiles that a directory page of format 1 lists. Lower --window-size, or use "
           "format 2.",
           manifest.label(manifest.bucket(manifest.page_of(crowded->core.start))), kMaxPageEntries);
    }
    manifest.bucket_span /= 2;
  }
}

}  // namespace

Format1Writer::Format1Writer(io::OutputFile& out, std::vector<Manifest> manifests, size_t extension_count)
    : out_(&out),
      manifests_(std::move(manifests)),
      extension_count_(extension_count),
      header_(lay_out(manifests_, extension_count)),
      entries_(manifests_.size()) {
  if (header_.root_length > format1::kMaxRootBytes) {
    fail(ErrorKind::limit, "{} reference paths are too many for format 1. Choose some with --sample, or use format 2.",
         manifests_.size());
  }
  out.truncate(header_.data_offset);
}

void Format1Writer::add_tile(u32 manifest, Entry entry, Bytes stored) {
  entry.payload.range.offset = append(stored);
  entries_[manifest].push_back(entry);
  ++manifests_[manifest].entry_count;
}

void Format1Writer::end_tiles() {
  for (size_t number = 0; number < manifests_.size(); ++number) fit_buckets(manifests_[number], entries_[number]);
  const u64 old_offset = header_.data_offset;
  header_ = lay_out(manifests_, extension_count_);
  if (header_.data_offset != old_offset) move_payloads(old_offset, header_.data_offset);
}

void Format1Writer::move_payloads(u64 from, u64 to) {
  u64 left = out_->size() - from;
  out_->truncate(to + left);
  for (Buffer block; left != 0;) {
    block.resize(std::min<u64>(left, kBlockBytes));
    left -= block.size();
    file().read_at(from + left, block);
    out_->write_at(to + left, block);
  }
  for (std::vector<Entry>& entries : entries_) {
    for (Entry& entry : entries) entry.payload.range.offset += to - from;
  }
}

u64 Format1Writer::append(Bytes bytes) {
  const u64 offset = out_->size();
  out_->append(bytes);
  return offset;
}

format::Locator Format1Writer::put(Bytes content, format::Codec codec) {
  const Buffer stored = format::compress(content, codec);
  return {{append(stored), stored.size()}, content.size(), codec, check_of(stored)};
}

void Format1Writer::add_extension(std::string_view type, Bytes descriptor) {
  extensions_.push_back({std::string(type), put(descriptor, format::Codec::none)});
}

Summary Format1Writer::finish() {
  ByteWriter front;
  front.raw(encode_root(header_, manifests_, extensions_));
  u64 written = 0;
  for (size_t number = 0; number < manifests_.size(); ++number) {
    const Manifest& manifest = manifests_[number];
    for (u64 page = 0; page < manifest.page_count(); ++page) {
      write_directory_page(front, manifest.bucket(page).start, page_entries(entries_[number], manifest, page));
      if (front.size() < kBlockBytes) continue;
      out_->write_at(written, front.bytes());
      written += front.size();
      front.clear();
    }
  }
  out_->write_at(written, front.bytes());
  return {.archive_bytes = out_->size(),
          .index_bytes = header_.data_offset,
          .directory_pages = (header_.data_offset - header_.tables().end()) / format1::kPageBytes,
          .tiles = header_.entry_count};
}

}  // namespace pngr::encoder
