#include "io/buckets.h"

namespace pngr::io {
namespace {

constexpr size_t kMemoryBytes = size_t{64} << 20;
constexpr size_t kLeastForWriter = size_t{4} << 20;
constexpr size_t kWriteBytes = size_t{1} << 20;

}  // namespace

Buckets::Buckets(Path scratch_dir, size_t count, unsigned writers)
    : scratch_dir_(std::move(scratch_dir)),
      most_held_(std::max(kMemoryBytes / writers, kLeastForWriter)),
      writers_(writers),
      last_blocks_(count) {}

void Buckets::add(unsigned writer, u32 bucket, Bytes record) {
  Writer& held = writers_[writer];
  if (held.records.size() + (held.entries.size() * sizeof(Entry)) + record.size() > most_held_) spill(held);
  held.entries.push_back({bucket, record.size(), held.records.size()});
  held.records.raw(record);
}

void Buckets::spill(Writer& writer) {
  std::ranges::stable_sort(writer.entries, {}, &Entry::bucket);
  const std::scoped_lock lock(mutex_);
  if (!file_) file_ = File::scratch(scratch_dir_);
  ByteWriter out;
  for (auto entry = writer.entries.begin(); entry != writer.entries.end();) {
    const u32 bucket = entry->bucket;
    const size_t start = out.size();
    for (; entry != writer.entries.end() && entry->bucket == bucket; ++entry) {
      out.raw(writer.records.bytes().subspan(entry->offset, entry->size));
    }
    out.word64(last_blocks_[bucket].offset);
    out.word64(last_blocks_[bucket].length);
    last_blocks_[bucket] = {file_size_ + start, out.size() - start};
    if (out.size() < kWriteBytes && entry != writer.entries.end()) continue;
    file_->write_at(file_size_, out.bytes());
    file_size_ += out.size();
    out.clear();
  }
  writer.records.clear();
  writer.entries.clear();
}

void Buckets::finish() {
  for (Writer& writer : writers_) std::ranges::stable_sort(writer.entries, {}, &Entry::bucket);
}

void Buckets::read(u32 bucket, ByteWriter& out) const {
  out.clear();
  for (const Writer& writer : writers_) {
    for (const Entry& entry : std::ranges::equal_range(writer.entries, bucket, {}, &Entry::bucket)) {
      out.raw(writer.records.bytes().subspan(entry.offset, entry.size));
    }
  }
  if (!file_) return;
  Buffer block;
  for (ByteRange range = last_blocks_[bucket]; range.length != 0;) {
    block.resize(range.length);
    file_->read_at(range.offset, block);
    ByteReader in(block);
    out.raw(in.take(block.size() - sizeof range));
    range.offset = in.word64();
    range.length = in.word64();
  }
}

}  // namespace pngr::io
