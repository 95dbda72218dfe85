// Tells the formats apart by an archive's first bytes.
#pragma once
#include "reader/session.h"

namespace pngr::reader {

inline constexpr std::string_view kMagicStem = "PNGRNG";  // two digits follow

// 1 or 2. Any other file is an error that names it and says what it seems to be. One round, for the head.
[[nodiscard]] unsigned archive_format(Session& session);

// The same from the first bytes themselves.
[[nodiscard]] unsigned format_of(std::string_view head);

}  // namespace pngr::reader
