// The writing half of the block codec. It stands apart so that the WebAssembly reader links no compressor.
#pragma once
#include "format/blob.h"

namespace pngr::format {

// The stored form of `content`: the bytes of a plain `ZSTD_compress` at the codec's level. Thread-safe.
[[nodiscard]] Buffer compress(Bytes content, Codec codec);

// One zstd frame of all `columns`, in order, with a block for each so that each gets its own entropy tables.
[[nodiscard]] Buffer compress_columns(std::span<const Bytes> columns, int level);

}  // namespace pngr::format
