#include "unpack/segment_names.h"

#include "base/escape.h"
#include "base/fail.h"
#include "base/hash.h"

namespace pngr::unpack {

SegmentNames::SegmentNames(const io::Path& scratch_dir, u64 most)
    : entries_(scratch_dir), names_(scratch_dir), taken_(scratch_dir, most + (most / 2) + 1) {}

bool SegmentNames::claim(std::string_view name) {
  const auto hash = std::bit_cast<std::array<u64, 2>>(check_of(as_bytes(name)));
  for (size_t at = hash[0] % taken_.size();; at = (at + 1) % taken_.size()) {
    if (taken_[at] == hash) return false;
    if (taken_[at] != std::array<u64, 2>{}) continue;
    taken_[at] = hash;
    return true;
  }
}

std::string_view SegmentNames::add(const ListedNode& node) {
  if (node.offset == 0) {
    name_ = node.name.empty() ? std::to_string(node.id) : escape_controls(node.name);
    const size_t length = name_.size();
    while (!claim(name_)) name_ += text(".{}", node.id);
    if (name_.size() != length) ++renamed_;
    names_.append(as_bytes(name_));
  }
  entries_.push(
      Entry{node.id, names_.size() - name_.size(), static_cast<u32>(name_.size()), node.offset == 0, node.last});
  return name_;
}

void SegmentNames::finish() {
  taken_ = {};
  entries_.finish();
  names_.finish();
}

const SegmentNames::Entry& SegmentNames::find(NodeId node) const {
  const std::span<const Entry> entries = entries_.items<Entry>();
  // Nodes that have names are mostly numbered without gaps.
  const u64 guess = node - entries.front().node;
  if (guess < entries.size() && entries[guess].node == node) return entries[guess];
  const auto found = std::ranges::lower_bound(entries, node, {}, &Entry::node);
  if (found == entries.end() || found->node != node) corrupt("a link leads to node {}, which no tile holds", node);
  return *found;
}

}  // namespace pngr::unpack
