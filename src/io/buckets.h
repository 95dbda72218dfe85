// Sorts records into numbered buckets, in bounded memory, through a scratch file.
#pragma once
#include <mutex>
#include <optional>

#include "base/bytes.h"
#include "io/file.h"

namespace pngr::io {

// Add all records, call `finish`, and then read. Records that fit in memory never reach a file.
class Buckets {
 public:
  Buckets(Path scratch_dir, size_t count, unsigned writers);

  // One thread at a time for each `writer`.
  void add(unsigned writer, u32 bucket, Bytes record);
  void finish();
  // Replaces `out` with the bucket's records, end to end and in no fixed order. Safe from many threads.
  void read(u32 bucket, ByteWriter& out) const;

 private:
  struct Entry {
    u32 bucket;
    size_t size;
    size_t offset;
  };
  struct alignas(64) Writer {
    ByteWriter records;
    std::vector<Entry> entries;
  };

  void spill(Writer& writer);

  Path scratch_dir_;
  size_t most_held_;
  std::vector<Writer> writers_;
  std::mutex mutex_;  // guards all below while records are added
  std::optional<File> file_;
  u64 file_size_ = 0;
  std::vector<ByteRange> last_blocks_;  // for each bucket; a block ends with the range of the one before it
};

}  // namespace pngr::io
