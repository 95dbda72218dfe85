// The successors of every handle, in scratch arrays.
#pragma once
#include "io/scratch.h"
#include "source/source.h"

namespace pngr::source {

class LinkTable {
 public:
  LinkTable(NodeRange nodes, const io::Path& scratch_dir);

  // `link` joins nodes of the range, and may be a repeat. It counts from the next `update` on.
  void add(Link link);
  void update();
  // Whether enough links wait for `update` to be worth its pass over the table.
  [[nodiscard]] bool is_stale() const noexcept {
    return added_.size() / sizeof(Arc) > (starts_.size() + starts_[starts_.size() - 1]) / 2;
  }

  [[nodiscard]] bool has(Link link) const noexcept {
    const std::span<const u32> found = targets(link.from);
    const auto wanted = static_cast<u32>(link.to - base_);
    if (found.size() > 2) return std::ranges::binary_search(found, wanted);
    return !found.empty() && ((found.front() == wanted) | (found.back() == wanted));
  }
  void append_successors(Handle handle, std::vector<Handle>& out) const {
    for (const u32 target : targets(handle)) out.push_back(base_ + target);
  }

 private:
  // Handles here count from `base_`.
  struct Arc {
    u32 from;
    u32 to;
  };

  [[nodiscard]] std::span<const u32> targets(Handle from) const noexcept {
    return {targets_.data() + starts_[from - base_], targets_.data() + starts_[from - base_ + 1]};
  }
  template <class Visit>
  void for_each_arc(const Visit& visit) const;

  io::Path scratch_dir_;
  Handle base_;
  io::ScratchStream added_;
  io::ScratchArray<u32> starts_;  // into `targets_`, for each handle and one more
  io::ScratchArray<u32> targets_;
};

}  // namespace pngr::source
