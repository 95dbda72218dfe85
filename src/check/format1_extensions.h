// Checks the extensions of a format 1 archive, and what they can tell about its unchecksummed root.
#pragma once
#include "check/format1_survey.h"

namespace pngr::check {

// After the directory: every extension, but for the summaries and the tiles' pages of members.
void check_extensions(Format1Survey& survey);
// After the tiles: the summaries, against the tiles' own counts.
void check_summaries(Format1Survey& survey);
// Last: that no two parts overlap. For the writers that pngr knows, also that the root is what they would have written.
void check_layout(Format1Survey& survey);

}  // namespace pngr::check
