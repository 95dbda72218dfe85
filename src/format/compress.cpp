#include "format/compress.h"

#include <zstd.h>

#include <memory>

#include "base/fail.h"

namespace pngr::format {
namespace {

// A shorter column shares a block with the next, since tables of its own would cost more than they save.
constexpr size_t kSmallestBlock = 128;

ZSTD_CCtx* context() {
  thread_local const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> own(ZSTD_createCCtx(), ZSTD_freeCCtx);
  return own.get();
}

std::span<u8> scratch(size_t size) {
  thread_local Buffer buffer;
  if (buffer.size() < size) buffer.resize(size);
  return buffer;
}

size_t checked(size_t result) {
  if (ZSTD_isError(result) != 0) fail(ErrorKind::io, "zstd cannot compress: {}", ZSTD_getErrorName(result));
  return result;
}

}  // namespace

Buffer compress(Bytes content, Codec codec) {
  if (codec == Codec::none) return {content.begin(), content.end()};
  const std::span<u8> out = scratch(ZSTD_compressBound(content.size()));
  const size_t size = checked(
      ZSTD_compressCCtx(context(), out.data(), out.size(), content.data(), content.size(), static_cast<int>(codec)));
  return {out.data(), out.data() + size};
}

Buffer compress_columns(std::span<const Bytes> columns, int level) {
  size_t total = 0;
  size_t bound = ZSTD_compressBound(0);
  for (const Bytes column : columns) {
    total += column.size();
    bound += ZSTD_compressBound(column.size());
  }
  ZSTD_CCtx* const zstd = context();
  checked(ZSTD_CCtx_reset(zstd, ZSTD_reset_session_and_parameters));
  checked(ZSTD_CCtx_setParameter(zstd, ZSTD_c_compressionLevel, level));
  checked(ZSTD_CCtx_setPledgedSrcSize(zstd, total));

  const std::span<u8> space = scratch(bound);
  ZSTD_outBuffer out{space.data(), space.size(), 0};
  const auto feed = [&](Bytes bytes, ZSTD_EndDirective then) {
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    checked(ZSTD_compressStream2(zstd, &out, &in, then));
  };
  size_t open = 0;
  for (const Bytes column : columns) {
    if (open >= kSmallestBlock && column.size() >= kSmallestBlock) {
      feed({}, ZSTD_e_flush);
      open = 0;
    }
    feed(column, ZSTD_e_continue);
    open += column.size();
  }
  feed({}, ZSTD_e_end);
  return {space.data(), space.data() + out.pos};
}

}  // namespace pngr::format
