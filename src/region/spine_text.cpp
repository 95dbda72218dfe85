#include "region/spine_text.h"

#include "base/fail.h"
#include "region/spans.h"

namespace pngr::region {

std::string spine_text(const WalkedTile& tile, bool reverse, const StepText& step_text, std::vector<u32>* starts) {
  std::string out;
  out.reserve(step_text ? 0 : tile.spine_offsets.back());
  if (starts != nullptr) starts->assign(1, 0);
  Span{&tile, {0, tile.records.size()}, reverse}.steps([&](u32 record, bool backwards) {
    if (!step_text) return append_oriented(out, tile.nodes.sequence(tile.node(record)), backwards);
    step_text(out, tile, tile.node(record), backwards);
    if (out.size() >= UINT32_MAX) fail(ErrorKind::limit, "the segment names of tile {} take over 4 GiB", tile.id);
    if (starts != nullptr) starts->push_back(static_cast<u32>(out.size()));
  });
  return out;
}

void SlicedText::append_to(std::string& out) const {
  for (const std::string_view slice : slices) out += slice;
}

std::string SlicedText::joined() const {
  std::string out;
  append_to(out);
  return out;
}

bool SlicedText::same_letters(const SlicedText& other) const noexcept {
  auto next = other.slices.begin();
  std::string_view theirs;
  for (std::string_view ours : slices) {
    while (!ours.empty()) {
      while (theirs.empty()) theirs = *next++;
      const size_t count = std::min(ours.size(), theirs.size());
      if (ours.data() != theirs.data() && (ours[0] != theirs[0] || ours.substr(0, count) != theirs.substr(0, count)))
        return false;
      ours.remove_prefix(count);
      theirs.remove_prefix(count);
    }
  }
  return true;
}

}  // namespace pngr::region
