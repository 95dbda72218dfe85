#include "format2/columns.h"

#include "base/fail.h"

namespace pngr::format2 {

Buffer pack_columns(std::span<const ByteWriter> columns, int level) {
  ByteWriter sizes;
  std::vector<Bytes> parts(1);
  u64 total = 0;
  for (const ByteWriter& column : columns) {
    sizes.varint(column.size());
    parts.push_back(column.bytes());
    total += column.size();
  }
  parts[0] = sizes.bytes();
  if (total + sizes.size() > kMaxFrameContent) {
    fail(ErrorKind::limit, "a tile or page would hold {} bytes, and the limit is {}", total, kMaxFrameContent);
  }
  return format::compress_columns(parts, level);
}

Columns::Columns(Bytes frame, size_t count, u64 most) {
  format::decompress(frame, std::min(most, kMaxFrameContent), content_);
  ByteReader in(content_);
  std::vector<u64> sizes(count);
  for (u64& size : sizes) size = in.varint();
  readers_.reserve(count);
  for (const u64 size : sizes) readers_.emplace_back(in.take(size));
  in.expect_end();
}

void Columns::expect_end() const {
  for (const ByteReader& column : readers_) column.expect_end();
}

}  // namespace pngr::format2
