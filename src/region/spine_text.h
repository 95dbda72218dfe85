// Text that is made once for a tile's spine, and that every pass then takes slices of.
#pragma once
#include <functional>
#include <string>

#include "graph/tile.h"

namespace pngr::region {

// Appends the text of one step, which must be as long in one direction as in the other.
using StepText = std::function<void(std::string& out, const WalkedTile& tile, u32 node, bool reverse)>;

// The spine from first to last, or backwards: its steps, or without `step_text` its bases. If `starts` is given, it
// gets where each step begins, and where the last ends.
[[nodiscard]] std::string spine_text(const WalkedTile& tile, bool reverse, const StepText& step_text = {},
                                     std::vector<u32>* starts = nullptr);

// Slices of texts that are kept elsewhere. The alleles of a long site then cost little more than the graph does.
struct SlicedText {
  std::vector<std::string_view> slices;
  u64 size = 0;
  char first = 0;  // which tells most alleles apart without a look at their slices

  void add(std::string_view slice) {  // not empty
    if (size == 0) first = slice.front();
    slices.push_back(slice);
    size += slice.size();
  }
  void clear() noexcept {
    slices.clear();
    size = 0;
    first = 0;
  }
  void append_to(std::string& out) const;
  [[nodiscard]] std::string joined() const;
  bool operator==(const SlicedText& other) const noexcept {  // however each is sliced
    return size == other.size && first == other.first && (size < 2 || same_letters(other));
  }
  [[nodiscard]] bool same_letters(const SlicedText& other) const noexcept;  // which is as long
};

}  // namespace pngr::region
