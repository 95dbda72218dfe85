// The options of `query --to svg`.
#pragma once
#include "cli/command.h"
#include "io/file.h"
#include "scene/options.h"

namespace pngr::cli {

struct FigureOptions {
  scene::Options scene;
  u32 width = static_cast<u32>(scene.width);
  io::Path attributes;

  // With the table of attributes read.
  [[nodiscard]] scene::Options complete() const;
};

void add_figure_options(Command& command, FigureOptions& options);

}  // namespace pngr::cli
