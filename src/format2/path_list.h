// A list of paths, as the root, the catalog and the name index hold one. Bytes: docs/format-2.md, "Path lists".
#pragma once
#include "format2/columns.h"
#include "graph/path_info.h"

namespace pngr::format2 {

// It takes the first columns of its frame.
inline constexpr size_t kPathColumns = 6;

void write_path(const PathInfo& path, std::span<ByteWriter> columns);
[[nodiscard]] std::vector<PathInfo> read_paths(Columns& in);

[[nodiscard]] size_t path_memory(const PathInfo& path) noexcept;

// Paths with the same key are found together: the sample in lower case, '#', and the folded contig.
[[nodiscard]] std::string name_key(std::string_view sample, std::string_view contig);

}  // namespace pngr::format2
