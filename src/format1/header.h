// The first 64 bytes of a format 1 archive. Bytes: docs/format-1.md, "Header".
#pragma once
#include "base/bytes.h"

namespace pngr::format1 {

inline constexpr std::string_view kMagic = "PNGRNG01";
inline constexpr u64 kHeaderBytes = 64;
inline constexpr u64 kMaxRootBytes = u64{16} << 20;
inline constexpr u64 kMaxExtensionTableBytes = u64{1} << 20;

struct Header {
  u64 root_length = 0;
  u64 entry_count = 0;
  u64 data_offset = 0;
  u64 table_length = 0;  // 0 without an extension table

  // The root and the extension table, which the directory pages follow.
  [[nodiscard]] ByteRange tables() const noexcept { return {kHeaderBytes, root_length + table_length}; }
};

// `head` is the start of a file of `file_size` bytes. The result's lengths are within the limits, and its tables end
// before the data.
[[nodiscard]] Header decode_header(Bytes head, u64 file_size);
void write_header(ByteWriter& out, const Header& header);

}  // namespace pngr::format1
