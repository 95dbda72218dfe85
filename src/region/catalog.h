// The names that a region may have, in an archive of either format.
#pragma once
#include <optional>

#include "reader/format2_reader.h"

namespace pngr::region {

// Format 2 can be queried on every path, and format 1 on its references.
class Catalog {
 public:
  explicit Catalog(reader::Session& session);  // one round, for the root

  // The first is the one that a bare contig name means.
  [[nodiscard]] const std::vector<std::string>& reference_samples() const noexcept { return reference_samples_; }
  // Whether a reference that the root lists has exactly this contig name.
  [[nodiscard]] bool lists_contig(const std::string& contig) const { return listed_contigs_.contains(contig); }
  // As `Format2Reader::find_paths`.
  [[nodiscard]] std::vector<reader::NamedPath> find(std::string_view sample, std::string_view contig);
  [[nodiscard]] const std::vector<reader::NamedPath>& all();  // one round
  // The paths whose contig matches `name` as `folded_contig` has it, or whose whole name or P line's name it is. By id.
  [[nodiscard]] std::vector<reader::NamedPath> called(std::string_view name);  // one round

 private:
  std::optional<reader::Format2Reader> format2_;
  std::vector<std::string> reference_samples_;
  std::set<std::string> listed_contigs_;
  std::vector<reader::NamedPath> all_;
  std::vector<u64> hashes_;  // ascending: of each name that `called` knows, with the id of its path in the low half
};

// The few of `names` that are most like `typed`, or whose part after the last '#' is; the best first.
[[nodiscard]] std::vector<std::string> nearest_names(std::string_view typed, std::span<const std::string> names);

}  // namespace pngr::region
