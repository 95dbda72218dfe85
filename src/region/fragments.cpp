#include "region/fragments.h"

namespace pngr::region {
namespace {

u64 start_of(const reader::NamedPath& path) noexcept { return path.info.start; }

}  // namespace

Fragments::Fragments(std::vector<reader::NamedPath> paths) {
  std::ranges::stable_sort(paths, {}, start_of);
  const auto shared = std::make_shared<Shared>(Shared{std::move(paths)});
  u64 reach = 0;
  for (const reader::NamedPath& path : shared->paths) {
    reach = std::max(reach, path.info.interval().end);
    shared->reaches.push_back(reach);
    shared->ids.push_back((u64{path.id} << 32) | shared->ids.size());
  }
  sort_unique(shared->ids);
  shared_ = shared;
  paths_ = shared->paths;
}

const reader::NamedPath* Fragments::find(PathId id) const noexcept {
  const auto found = std::ranges::lower_bound(shared_->ids, u64{id} << 32);
  return found != shared_->ids.end() && *found >> 32 == id ? &paths_[static_cast<u32>(*found)] : nullptr;
}

std::span<const reader::NamedPath> Fragments::near(Interval bases) const noexcept {
  const std::vector<u64>& reaches = shared_->reaches;
  const reader::NamedPath* const first = begin() + (std::ranges::upper_bound(reaches, bases.start) - reaches.begin());
  return {first, std::ranges::lower_bound(first, end(), bases.end, {}, start_of)};
}

}  // namespace pngr::region
