#include "format/blob.h"

#include <zstd.h>

#include <memory>

#include "base/bytes.h"
#include "base/fail.h"
#include "format/blob_times.h"

namespace pngr::format {
namespace {

// Bits of a zstd frame header's first byte that neither format allows: dictionary, checksum, reserved, unused.
constexpr u8 kForbiddenFrameBits = 0x1F;

u64 content_size(Bytes frame) {
  if (frame.size() < 5 || load<u32>(frame.data()) != ZSTD_MAGICNUMBER) corrupt("it is not a zstd frame");
  if ((frame[4] & kForbiddenFrameBits) != 0) corrupt("its zstd frame has a dictionary, a checksum or a reserved bit");
  if (ZSTD_findFrameCompressedSize(frame.data(), frame.size()) != frame.size()) {
    corrupt("its zstd frame does not end at its last byte");
  }
  const u64 size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size >= ZSTD_CONTENTSIZE_ERROR) corrupt("its zstd frame does not state its size");
  return size;
}

void decode_frame(Bytes frame, u64 size, Buffer& out) {
  thread_local const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  out.resize(static_cast<size_t>(size));
  const size_t written = BlobTimes::timed(&BlobTimes::decompress_ms, [&] {
    return ZSTD_decompressDCtx(context.get(), out.data(), out.size(), frame.data(), frame.size());
  });
  if (ZSTD_isError(written) != 0) corrupt("its zstd frame is damaged ({})", ZSTD_getErrorName(written));
}

}  // namespace

Codec codec_from_byte(u8 value) {
  for (const Codec codec : {Codec::none, Codec::zstd1, Codec::zstd3, Codec::zstd6}) {
    if (static_cast<u8>(codec) == value) return codec;
  }
  fail(ErrorKind::unsupported, "codec {} is unknown", value);
}

std::string codec_name(Codec codec) { return codec == Codec::none ? "none" : text("zstd-{}", static_cast<int>(codec)); }

void verify_check(Bytes stored, const Check& check) {
  const Check found = BlobTimes::timed(&BlobTimes::check_ms, [&] { return check_of(stored); });
  if (found != check) {
    corrupt("its checksum is {}..., but the archive records {}...", hex(Bytes(found).first(4)),
            hex(Bytes(check).first(4)));
  }
}

void decompress(Bytes frame, u64 most, Buffer& out) {
  const u64 size = content_size(frame);
  if (size > most) fail(ErrorKind::limit, "it decodes to {} bytes, and the limit is {}", size, most);
  decode_frame(frame, size, out);
}

Bytes open_blob(Bytes stored, const Locator& locator, Buffer& scratch) {
  verify_check(stored, locator.check);
  const u64 size = locator.codec == Codec::none ? stored.size() : content_size(stored);
  if (size != locator.decoded_length) {
    corrupt("it decodes to {} bytes, but the archive records {}", size, locator.decoded_length);
  }
  if (locator.codec == Codec::none) return stored;
  decode_frame(stored, size, scratch);
  return scratch;
}

}  // namespace pngr::format
