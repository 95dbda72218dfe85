#include "source/unpacked_sections.h"

#include <zstd.h>

#include "source/expansion.h"

namespace pngr::source {
namespace {

constexpr u64 kLargestInMemory = u64{64} << 20;

}  // namespace

void unpack_section(Bytes packed, u64 size, Progress& progress, const std::function<void(Bytes)>& write) {
  expect_bounded_expansion(packed.size(), size);
  progress.phase("source_load", size, "bytes");
  const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  Buffer block(ZSTD_DStreamOutSize());
  ZSTD_inBuffer in{packed.data(), packed.size(), 0};
  u64 written = 0;
  for (size_t wanted = 0; in.pos < in.size || wanted != 0;) {
    ZSTD_outBuffer out{block.data(), block.size(), 0};
    wanted = ZSTD_decompressStream(context.get(), &out, &in);
    if (ZSTD_isError(wanted) != 0) corrupt("their zstd data is damaged ({})", ZSTD_getErrorName(wanted));
    if (wanted != 0 && out.pos == 0 && in.pos == in.size) corrupt("their zstd data ends early");
    written += out.pos;
    if (written > size) break;
    write(Bytes(block).first(out.pos));
    progress.advance(out.pos);
  }
  if (written != size) corrupt("their zstd data does not decode to the {} bytes that it should", size);
}

Bytes UnpackedSections::unpack(std::string_view /*name*/, Bytes packed, u64 size) {
  if (in_memory_ || size <= kLargestInMemory) {
    Buffer& buffer = buffers_.emplace_back();
    buffer.reserve(std::min(size, kLargestInMemory));
    unpack_section(packed, size, *progress_,
                   [&](Bytes block) { buffer.insert(buffer.end(), block.begin(), block.end()); });
    return buffer;
  }
  io::File file = io::File::scratch(scratch_dir_);
  u64 offset = 0;
  unpack_section(packed, size, *progress_, [&](Bytes block) {
    file.write_at(offset, block);
    offset += block.size();
  });
  return files_.emplace_back(std::move(file)).bytes();
}

}  // namespace pngr::source
