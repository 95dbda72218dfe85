#include "source/excerpt.h"

#include <utility>

namespace pngr::source {

void Excerpt::add_path(PathInfo path, std::span<const Handle> steps) {
  ByteWriter out;
  Handle previous = kPathEnd;
  for (const Handle step : steps) {
    out.delta(step, std::exchange(previous, step));
    range_ = {std::min(range_.first, node_of(step)), std::max(range_.end, node_of(step) + 1)};
  }
  out.delta(kPathEnd, previous);
  paths_.push_back(std::move(path));
  path_starts_.push_back(steps_.size());
  steps_.append(out.bytes());
}

void Excerpt::finish() {
  steps_.finish();
  visits_ = {scratch_dir_, range_.size()};
  for (PathId path = 0; path < paths_.size(); ++path) {
    for_each_step(*this, path, [&](Handle step) { ++visits_[node_of(step) - range_.first]; });
  }
}

PathCursor Excerpt::path_start(PathId path) const {
  ByteReader in(steps_.bytes().subspan(path_starts_[path]));
  const Handle first = in.delta(kPathEnd);
  return {first, steps_.size() - in.remaining()};
}

size_t Excerpt::read_steps(PathCursor& cursor, std::span<Handle> steps) const {
  ByteReader in(steps_.bytes().subspan(cursor.index));
  size_t count = 0;
  for (; count < steps.size() && cursor.handle != kPathEnd; cursor.handle = in.delta(cursor.handle)) {
    steps[count++] = cursor.handle;
  }
  cursor.index = steps_.size() - in.remaining();
  cursor.steps += count;
  return count;
}

void Excerpt::append_successors(Handle handle, std::vector<Handle>& out) const {
  if (!has_node(node_of(handle))) return;
  const auto first = static_cast<std::ptrdiff_t>(out.size());
  whole_->append_successors(handle, out);
  const auto is_outside = [&](Handle next) { return !has_node(node_of(next)); };
  out.erase(std::remove_if(out.begin() + first, out.end(), is_outside), out.end());
}

}  // namespace pngr::source
