// The table of an archive's optional parts. Bytes: docs/format-1.md, "Extension table".
#pragma once
#include <string>

#include "base/bytes.h"
#include "format/blob.h"

namespace pngr::format1 {

struct Extension {
  std::string type;  // 16 bytes
  format::Locator descriptor;
};

[[nodiscard]] constexpr u64 extension_table_bytes(u64 count) noexcept { return count == 0 ? 0 : 32 + (64 * count); }

// By ascending type. Every descriptor lies in `data`.
[[nodiscard]] std::vector<Extension> decode_extensions(Bytes table, ByteRange data);
// Writes nothing if there are none.
void write_extensions(ByteWriter& out, std::vector<Extension> extensions);

}  // namespace pngr::format1
