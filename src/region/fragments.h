// The paths of one name, such as the pieces of a contig.
#pragma once
#include <memory>

#include "reader/format2_reader.h"

namespace pngr::region {

// A range of paths, by start. Copies share it, since thousands of regions may lie on a name with thousands of paths.
class Fragments {
 public:
  Fragments() = default;
  explicit Fragments(std::vector<reader::NamedPath> paths);

  [[nodiscard]] const reader::NamedPath* begin() const noexcept { return paths_.data(); }
  [[nodiscard]] const reader::NamedPath* end() const noexcept { return paths_.data() + paths_.size(); }
  [[nodiscard]] bool empty() const noexcept { return paths_.empty(); }

  // The rest are for a range that is not empty.
  [[nodiscard]] Interval extent() const noexcept { return {begin()->info.start, shared_->reaches.back()}; }
  [[nodiscard]] const reader::NamedPath* find(PathId id) const noexcept;  // null for a path of another name
  // All that overlap `bases`, and perhaps others if paths overlap each other.
  [[nodiscard]] std::span<const reader::NamedPath> near(Interval bases) const noexcept;

 private:
  struct Shared {
    std::vector<reader::NamedPath> paths;
    std::vector<u64> reaches;  // for each path, the last end up to it
    std::vector<u64> ids;      // ascending, each with its place in the low half
  };

  std::shared_ptr<const Shared> shared_;
  std::span<const reader::NamedPath> paths_;
};

}  // namespace pngr::region
