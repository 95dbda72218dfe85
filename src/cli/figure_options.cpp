#include "cli/figure_options.h"

#include "base/fail.h"
#include "io/line_reader.h"

namespace pngr::cli {

scene::Options FigureOptions::complete() const {
  scene::Options options = scene;
  options.width = static_cast<float>(width);
  options.members = true;
  if (attributes.empty()) return options;
  std::string table;
  io::LineReader lines(attributes);
  while (const auto line = lines.next()) table.append(*line).append("\n");
  options.attributes = at_place([&] { return lines.name(); }, [&] { return scene::Attributes(table); });
  return options;
}

void add_figure_options(Command& command, FigureOptions& options) {
  using scene::Level;
  std::vector<std::pair<std::string, Level>> levels;
  for (const Level level : {Level::automatic, Level::tubes, Level::rows, Level::lengths, Level::bins, Level::summary}) {
    levels.emplace_back(scene::level_name(level), level);
  }
  scene::Options& figure = options.scene;
  command.choice("--drawing KIND", figure.level, levels, "SVG: what to draw");
  command.choice(
      "--sort ORDER", figure.order,
      {{"similarity", scene::Order::similarity}, {"name", scene::Order::name}, {"length", scene::Order::length}},
      "SVG: the order of rows");
  command.choice(
      "--rows SIZE", figure.row_size,
      {{"auto", scene::RowSize::automatic}, {"named", scene::RowSize::named}, {"compact", scene::RowSize::compact}},
      "SVG: whether rows are tall enough for names");
  command.add("--highlight NAMES", figure.highlight, "SVG: mark the haplotypes with any of these in their names");
  command.add("--attributes FILE", options.attributes, "SVG: group rows by a table whose first column names samples");
  command.add("--group-by COLUMN", figure.group_by, "SVG: the column of that table; the default is its second");
  command.add("--width PIXELS", options.width, "SVG: the figure's width")
      .range(static_cast<u64>(scene::kLeastWidth), static_cast<u64>(scene::kMostWidth));
  command.choice("--theme NAME", figure.dark, {{"light", false}, {"dark", true}}, "SVG: the colours");
}

}  // namespace pngr::cli
