// Checks a format 1 archive on its own. See docs/format-1.md, "What validation can tell".
#pragma once
#include "check/validate.h"
#include "reader/session.h"

namespace pngr::check {

[[nodiscard]] Validation validate_format1(reader::Session& session, const ValidateOptions& options, Progress& progress);

}  // namespace pngr::check
