// The block codec of both formats: a checksum over the stored bytes, then zstd.
#pragma once
#include "base/hash.h"

namespace pngr::format {

// The value is the zstd level.
enum class Codec : u8 { none = 0, zstd1 = 1, zstd3 = 3, zstd6 = 6 };

[[nodiscard]] Codec codec_from_byte(u8 value);  // an `unsupported` error for any other value
[[nodiscard]] std::string codec_name(Codec codec);

// Where a blob is, and how to check and decode it.
struct Locator {
  ByteRange range;
  u64 decoded_length = 0;
  Codec codec = Codec::none;
  Check check{};
  bool operator==(const Locator&) const = default;
};

void verify_check(Bytes stored, const Check& check);

// Decodes exactly one plain zstd frame that states its size, which must be at most `most` (a `limit` error otherwise).
// Reuses the memory of `out`. Thread-safe.
void decompress(Bytes frame, u64 most, Buffer& out);

// Verifies and decodes the bytes at `locator.range`. The result is `stored` itself or lies in `scratch`.
// The caller bounds `locator.decoded_length`.
[[nodiscard]] Bytes open_blob(Bytes stored, const Locator& locator, Buffer& scratch);

// Where index structures put their pages while an archive is written.
class BlobSink {
 public:
  BlobSink() = default;
  BlobSink(const BlobSink&) = delete;
  BlobSink& operator=(const BlobSink&) = delete;
  virtual ~BlobSink() = default;
  // Offsets count from the file's start in format 1, and from the start of the data in format 2.
  virtual Locator put(Bytes content, Codec codec) = 0;
};

}  // namespace pngr::format
