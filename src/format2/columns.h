// Every structure of format 2 is a few columns in one zstd frame. Bytes: docs/format-2.md, "Frames".
#pragma once
#include "base/bytes.h"
#include "format/compress.h"

namespace pngr::format2 {

inline constexpr u64 kMaxFrameContent = u64{64} << 20;

// The frame of `columns`. More than kMaxFrameContent is a `limit` error.
[[nodiscard]] Buffer pack_columns(std::span<const ByteWriter> columns, int level);

// The columns of an untrusted frame.
class Columns {
 public:
  // More content than `most`, or than the format allows, is a `limit` error.
  Columns(Bytes frame, size_t count, u64 most);
  Columns(const Columns&) = delete;
  Columns& operator=(const Columns&) = delete;
  ~Columns() = default;

  [[nodiscard]] ByteReader& operator[](size_t column) noexcept { return readers_[column]; }
  void expect_end() const;

 private:
  Buffer content_;
  std::vector<ByteReader> readers_;
};

}  // namespace pngr::format2
