#include "source/link_table.h"

#include "base/fail.h"

namespace pngr::source {

LinkTable::LinkTable(NodeRange nodes, const io::Path& scratch_dir)
    : scratch_dir_(scratch_dir),
      base_(handle_of(nodes.first, false)),
      added_(scratch_dir),
      starts_(scratch_dir, (2 * nodes.size()) + 1) {}

void LinkTable::add(Link link) {
  added_.push(Arc{static_cast<u32>(link.from - base_), static_cast<u32>(link.to - base_)});
}

template <class Visit>
void LinkTable::for_each_arc(const Visit& visit) const {
  for (u32 from = 0; targets_.size() != 0 && from + 1 < starts_.size(); ++from) {
    for (const u32 to : targets(base_ + from)) visit(from, to);
  }
  for (const Arc arc : added_.items<Arc>()) {
    visit(arc.from, arc.to);
    visit(arc.to ^ 1, arc.from ^ 1);
  }
}

void LinkTable::update() {
  if (added_.size() == 0) return;
  added_.finish();
  const size_t handles = starts_.size() - 1;
  const u64 total = starts_[handles] + (2 * added_.items<Arc>().size());
  if (total > UINT32_MAX) fail(ErrorKind::limit, "the graph has more than the limit of {} links", UINT32_MAX / 2);

  // A counting sort that fills each handle's targets from their end, which leaves `starts` at their starts.
  io::ScratchArray<u32> starts(scratch_dir_, handles + 1);
  io::ScratchArray<u32> targets(scratch_dir_, total);
  for_each_arc([&](u32 from, u32) { ++starts[from]; });
  for (size_t handle = 1; handle <= handles; ++handle) starts[handle] += starts[handle - 1];
  for_each_arc([&](u32 from, u32 to) { targets[--starts[from]] = to; });

  u32 kept = 0;
  for (size_t handle = 0; handle < handles; ++handle) {
    const std::span found(targets.data() + starts[handle], targets.data() + starts[handle + 1]);
    std::ranges::sort(found);
    starts[handle] = kept;
    for (const u32 target : found) {
      if (kept == starts[handle] || targets[kept - 1] != target) targets[kept++] = target;
    }
  }
  starts[handles] = kept;
  starts_ = std::move(starts);
  targets_ = std::move(targets);
  added_ = io::ScratchStream(scratch_dir_);
}

}  // namespace pngr::source
