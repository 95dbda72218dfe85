#include "encoder/suffix_array.h"

#include <numeric>
#include <ranges>

namespace pngr::encoder {
namespace {

constexpr u32 kEmpty = UINT32_MAX;

// A suffix is "small" if it is less than the next one, and a "valley" if it is small and the one before is not.
// Once the valleys are in order, the order of all other suffixes follows from two sweeps.
class Sorter {
 public:
  Sorter(std::span<const u32> symbols, u32 alphabet)
      : symbols_(symbols), size_(static_cast<u32>(symbols.size())), small_(size_), bucket_starts_(alphabet + 1) {
    for (u32 at = size_ - 1; at-- > 0;) {
      small_[at] = symbols[at] == symbols[at + 1] ? small_[at + 1] : static_cast<u8>(symbols[at] < symbols[at + 1]);
    }
    for (const u32 symbol : symbols) ++bucket_starts_[symbol + 1];
    std::partial_sum(bucket_starts_.begin(), bucket_starts_.end(), bucket_starts_.begin());
  }

  std::vector<u32> sort() {
    std::vector<u32> valleys;
    for (u32 at = 1; at < size_; ++at) {
      if (is_valley(at)) valleys.push_back(at);
    }
    induce(valleys);
    if (valleys.size() < 2) return std::move(order_);
    u32 distinct = 0;
    const std::vector<u32> names = name_valleys(valleys, distinct);
    if (distinct == names.size()) {
      const std::vector<u32> by_place = valleys;
      for (size_t index = 0; index < names.size(); ++index) valleys[names[index]] = by_place[index];
    } else {
      std::vector<u32> sorted = suffix_array(names, distinct);
      for (u32& index : sorted) index = valleys[index];
      valleys = std::move(sorted);
    }
    induce(valleys);
    return std::move(order_);
  }

 private:
  [[nodiscard]] bool is_valley(u32 at) const noexcept { return at != 0 && small_[at] > small_[at - 1]; }

  void induce(std::span<const u32> valleys) {
    order_.assign(size_, kEmpty);
    std::vector<u32> free(bucket_starts_.begin() + 1, bucket_starts_.end());
    for (const u32 at : valleys | std::views::reverse) order_[--free[symbols_[at]]] = at;
    free.assign(bucket_starts_.begin(), bucket_starts_.end() - 1);
    order_[free[symbols_.back()]++] = size_ - 1;
    for (const u32 at : order_) {
      if (at != kEmpty && at != 0 && small_[at - 1] == 0) order_[free[symbols_[at - 1]]++] = at - 1;
    }
    free.assign(bucket_starts_.begin() + 1, bucket_starts_.end());
    for (const u32 at : order_ | std::views::reverse) {
      if (at != 0 && small_[at - 1] != 0) order_[--free[symbols_[at - 1]]] = at - 1;
    }
  }

  // Whether the symbols are the same up to and including the next valley.
  [[nodiscard]] bool same_stretch(u32 left, u32 right) const noexcept {
    while (symbols_[left] == symbols_[right] && ++left < size_ && ++right < size_) {
      if (!is_valley(left) && !is_valley(right)) continue;
      return is_valley(left) && is_valley(right) && symbols_[left] == symbols_[right];
    }
    return false;
  }

  // Numbers the distinct stretches in the order that the first sweeps gave them.
  std::vector<u32> name_valleys(std::span<const u32> valleys, u32& distinct) const {
    std::vector<u32> name_at((size_ / 2) + 1);  // valleys are never next to each other
    u32 previous = kEmpty;
    for (const u32 at : order_) {
      if (!is_valley(at)) continue;
      if (previous == kEmpty || !same_stretch(previous, at)) ++distinct;
      name_at[at / 2] = distinct - 1;
      previous = at;
    }
    std::vector<u32> names(valleys.size());
    std::ranges::transform(valleys, names.begin(), [&](u32 at) { return name_at[at / 2]; });
    return names;
  }

  std::span<const u32> symbols_;
  u32 size_;
  std::vector<u8> small_;
  std::vector<u32> bucket_starts_;
  std::vector<u32> order_;
};

}  // namespace

std::vector<u32> suffix_array(std::span<const u32> symbols, u32 alphabet) {
  return symbols.empty() ? std::vector<u32>() : Sorter(symbols, alphabet).sort();
}

}  // namespace pngr::encoder
