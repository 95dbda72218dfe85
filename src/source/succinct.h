// The containers that a GBZ is made of, read in place from untrusted bytes. Bytes: docs/inputs.md, "GBZ".
#pragma once
#include <string>

#include "base/bytes.h"

namespace pngr::source {

[[nodiscard]] Bytes read_byte_vector(ByteReader& in);
[[nodiscard]] Bytes read_optional(ByteReader& in);  // empty if absent

// Integers of one width, packed into words.
class IntVector {
 public:
  IntVector() = default;
  explicit IntVector(ByteReader& in);

  [[nodiscard]] u64 size() const noexcept { return size_; }
  [[nodiscard]] unsigned width() const noexcept { return width_; }
  // The bits from item `index` on; at least the item's own are right. `index < size()`.
  [[nodiscard]] u64 bits_from(u64 index) const noexcept {
    const u64 bit = index * width_;
    const u8* const word = words_.data() + (bit / 64 * 8);
    const unsigned shift = bit % 64;
    const u64 next = word + 8 < words_.data() + words_.size() ? load<u64>(word + 8) : 0;
    return (load<u64>(word) >> shift) | (next << 1 << (63 - shift));
  }
  // The same, but quicker, and only the first 57 bits are right.
  [[nodiscard]] u64 few_bits_from(u64 index) const noexcept {
    const u64 bit = index * width_;
    return (bit / 8) + 8 <= words_.size() ? load<u64>(words_.data() + (bit / 8)) >> (bit % 8) : bits_from(index);
  }
  [[nodiscard]] u64 operator[](u64 index) const noexcept { return bits_from(index) & mask_; }
  // Fills `out` with the items from `first` on, which must exist.
  void copy(u64 first, std::span<u64> out) const noexcept;

 private:
  Bytes words_;
  u64 size_ = 0;
  u64 mask_ = 0;
  unsigned width_ = 1;
};

// A sorted list in Elias-Fano form, with an index of about one bit for each value.
class SparseVector {
 public:
  SparseVector() = default;
  explicit SparseVector(ByteReader& in);

  [[nodiscard]] u64 size() const noexcept { return low_.size(); }
  [[nodiscard]] u64 universe() const noexcept { return universe_; }
  // Values `index` to `index + N - 1`, with `past_end` for those that do not exist. `index < size()`.
  // They ascend unless the file is damaged.
  template <size_t N>
  [[nodiscard]] std::array<u64, N> values(u64 index, u64 past_end) const noexcept {
    static_assert(N <= kBlockOverlap + 1);
    const u64 number = index / kBlockSize;
    Block& block = recent_blocks[(number + (owner_ * kRecentBlocks / 4)) % kRecentBlocks];
    if (block.number != number || block.owner != owner_) decode(number, block);
    std::array<u64, N> found{};
    for (u64 i = 0; i < N; ++i) found[i] = index + i < size() ? block.values[(index % kBlockSize) + i] : past_end;
    return found;
  }
  // How many values are at most `value`.
  [[nodiscard]] u64 count_up_to(u64 value) const noexcept;

 private:
  static constexpr u64 kBlockSize = 64;
  static constexpr u64 kBlockOverlap = 2;
  static constexpr u64 kRecentBlocks = 512;

  // Nearly every lookup is close to a recent one, so each thread keeps a few blocks of values decoded.
  struct Block {
    u64 owner;
    u64 number;
    std::array<u64, kBlockSize + kBlockOverlap> values;
  };
  static inline constinit thread_local std::array<Block, kRecentBlocks> recent_blocks{};

  [[nodiscard]] u64 high_word(u64 word) const noexcept { return load<u64>(high_.data() + (word * 8)); }
  void decode(u64 number, Block& block) const noexcept;

  u64 owner_ = 0;  // no two lists of a process share this
  Bytes high_;
  IntVector low_;
  u64 universe_ = 0;
  std::vector<u64> samples_;  // the place in `high_` of the first 1-bit of each block
};

// Strings that lie end to end in one text, which is packed by alphabet or is plain bytes.
class StringArray {
 public:
  StringArray() = default;
  explicit StringArray(ByteReader& in);
  StringArray(SparseVector starts, Bytes text) : starts_(std::move(starts)), plain_(text), text_size_(text.size()) {}

  [[nodiscard]] u64 size() const noexcept { return starts_.size(); }
  // `index < size()` for these three.
  [[nodiscard]] Interval extent(u64 index) const;
  void append(u64 index, std::string& out) const;
  [[nodiscard]] std::string operator[](u64 index) const;

 private:
  void tabulate(Bytes alphabet);

  SparseVector starts_;
  Bytes plain_;
  IntVector codes_;
  u64 text_size_ = 0;
  unsigned group_ = 0;        // codes that one lookup in `letters_` decodes; 0 for plain text
  std::vector<u32> letters_;  // the letters of `group_` codes, with 0 for a code outside the alphabet
  bool has_gaps_ = false;     // the width allows codes outside the alphabet
};

}  // namespace pngr::source
