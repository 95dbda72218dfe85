// The options of the commands that index genes.
#pragma once
#include "cli/command.h"
#include "encoder/options.h"

namespace pngr::cli {

void add_annotations(Command& command, encoder::AnnotationOptions& annotations);
// A `usage` error for an option that needs --annotations without it.
void check_annotations(const encoder::AnnotationOptions& genes);

}  // namespace pngr::cli
