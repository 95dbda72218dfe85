// Checks the optional sections of a format 2 archive.
#pragma once
#include <optional>

#include "reader/format2_reader.h"

namespace pngr::check {

// Decodes all of a section, and returns where its pages are in the file; nothing for a type that pngr does not know.
[[nodiscard]] std::optional<std::vector<ByteRange>> check_section(reader::Format2Reader& archive,
                                                                  const format2::Section& section);

}  // namespace pngr::check
