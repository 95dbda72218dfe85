#include "source/excerpt.h"

#include <utility>

namespace pngr::source {
namespace {

// A P line's name may hold a range, which is wrong for a part of the path.
bool is_whole_path(const Source& graph, const PlainPass& pass) {
  PathCursor cursor = pass.cursor;
  std::array<Handle, 256> steps{};
  while (pass.steps.start == 0 && cursor.handle != kPathEnd && cursor.steps <= pass.steps.end) {
    graph.read_steps(cursor, steps);
  }
  return pass.steps.start == 0 && cursor.steps == pass.steps.end;
}

}  // namespace

Excerpt::Excerpt(const Source& whole, std::span<const PlainPass> passes, const io::Path& scratch_dir)
    : whole_(&whole), steps_(scratch_dir) {
  ByteWriter out;
  for (const PlainPass& pass : passes) {
    PathInfo& path = paths_.emplace_back(whole.paths()[pass.path]);
    path.start = pass.bases.start;
    if (!path.line_name.empty() && !is_whole_path(whole, pass)) path.line_name.clear();
    out.clear();
    Handle previous = kPathEnd;
    for_each_step(whole, pass, [&](Handle step) {
      out.delta(step, std::exchange(previous, step));
      range_ = {std::min(range_.first, node_of(step)), std::max(range_.end, node_of(step) + 1)};
    });
    out.delta(kPathEnd, previous);
    path_starts_.push_back(steps_.size());
    steps_.append(out.bytes());
  }
  steps_.finish();
  visits_ = {scratch_dir, range_.size()};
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
