// A table of facts about samples, such as their populations, for grouping rows.
#pragma once
#include <map>

#include "scene/locus.h"

namespace pngr::scene {

class Attributes {
 public:
  Attributes() = default;
  // Reads a table with tabs, commas, semicolons or spaces between its cells. The first column names a sample or a
  // haplotype (`sample#1`), and the first row names the columns. Errors are `corrupt` and name the line.
  explicit Attributes(std::string_view table);

  // Without the first.
  [[nodiscard]] const std::vector<std::string>& columns() const noexcept { return columns_; }
  // An empty name means the first; an unknown one is a `usage` error.
  [[nodiscard]] size_t column(std::string_view name) const;
  // Empty if the table does not say.
  [[nodiscard]] std::string value(const Haplotype& haplotype, size_t column) const;

 private:
  std::vector<std::string> columns_;
  std::map<std::string, std::vector<std::string>> rows_;  // the header too, so a table may go without one
};

}  // namespace pngr::scene
