#include "source/succinct.h"

#include <tuple>

#include "base/fail.h"

namespace pngr::source {
namespace {

constexpr u64 kSampleRate = 64;
constexpr u64 kEachByte = 0x0101010101010101;

// For each byte, the places of its 1-bits.
constexpr auto kOnesOfByte = [] {
  std::array<std::array<u8, 8>, 256> table{};
  for (unsigned value = 0; value < table.size(); ++value) {
    size_t found = 0;
    for (u8 bit = 0; bit < 8; ++bit) {
      if (((value >> bit) & 1) != 0) table[value][found++] = bit;
    }
  }
  return table;
}();

// The place of 1-bit number `rank` of `word`, without branches: count the bits of all bytes at once, find the byte
// where the running sum passes `rank`, and look the rest up.
unsigned select_in_word(u64 word, u64 rank) noexcept {
  u64 sums = word - ((word >> 1) & (0x55 * kEachByte));
  sums = (sums & (0x33 * kEachByte)) + ((sums >> 2) & (0x33 * kEachByte));
  sums = ((sums + (sums >> 4)) & (0x0F * kEachByte)) * kEachByte;
  const u64 passed = (((rank | 0x80) * kEachByte) - sums) & (0x80 * kEachByte);
  const auto shift = static_cast<unsigned>(std::popcount(passed)) * 8;
  return shift + kOnesOfByte[(word >> shift) & 0xFF][rank - (((sums << 8) >> shift) & 0xFF)];
}

Bytes read_words(ByteReader& in) { return in.take(checked_multiply(in.word64(), 8)); }

struct RawBits {
  u64 count;
  Bytes words;
};

RawBits read_raw_bits(ByteReader& in) {
  const u64 count = in.word64();
  const Bytes words = read_words(in);
  if (words.size() / 8 != ceil_div(count, 64)) corrupt("{} bits are stored in {} words", count, words.size() / 8);
  return {count, words};
}

}  // namespace

Bytes read_byte_vector(ByteReader& in) {
  const Bytes bytes = in.sized();
  in.expect_zeros((0 - bytes.size()) % 8);
  return bytes;
}

Bytes read_optional(ByteReader& in) { return read_words(in); }

IntVector::IntVector(ByteReader& in) : size_(in.word64()) {
  const u64 width = in.word64();
  if (width == 0 || width > 64) corrupt("a list has integers of {} bits", width);
  const RawBits bits = read_raw_bits(in);
  if (bits.count != checked_multiply(size_, width)) {
    corrupt("{} integers of {} bits are stored in {} bits", size_, width, bits.count);
  }
  words_ = bits.words;
  width_ = static_cast<unsigned>(width);
  mask_ = UINT64_MAX >> (64 - width);
}

SparseVector::SparseVector(ByteReader& in) : universe_(in.word64()) {
  const u64 declared = in.word64();
  high_ = read_raw_bits(in).words;
  for (int index = 0; index < 3; ++index) std::ignore = read_optional(in);
  low_ = IntVector(in);
  if (low_.width() == 64 && size() != 0) corrupt("a sorted list has no high bits");

  samples_.reserve((size() / kSampleRate) + 1);
  u64 ones = 0;
  for (u64 word = 0; word < high_.size() / 8; ++word) {
    const u64 bits = high_word(word);
    const u64 wanted = (samples_.size() * kSampleRate) - ones;
    const auto count = static_cast<u64>(std::popcount(bits));
    if (wanted < count) samples_.push_back((word * 64) + select_in_word(bits, wanted));
    ones += count;
  }
  if (ones != declared || ones != size()) corrupt("a sorted list of {} values has {} high bits", size(), ones);
}

SparseVector::Ones SparseVector::ones_from(u64 index) const noexcept {
  const u64 sample = samples_[index / kSampleRate];
  Ones ones{sample / 64, high_word(sample / 64) & (UINT64_MAX << (sample % 64))};
  u64 rank = index % kSampleRate;
  for (u64 count = 0; rank >= (count = static_cast<u64>(std::popcount(ones.bits))); rank -= count) {
    ones.bits = high_word(++ones.word);
  }
  ones.bits &= UINT64_MAX << select_in_word(ones.bits, rank);
  return ones;
}

u64 SparseVector::count_up_to(u64 value) const noexcept {
  u64 low = 0;
  for (u64 high = size(); low < high;) {
    const u64 middle = low + ((high - low) / 2);
    if (values<1>(middle, 0)[0] <= value) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

StringArray::StringArray(ByteReader& in) : starts_(in) {
  const Bytes alphabet = read_byte_vector(in);
  codes_ = IntVector(in);
  text_size_ = codes_.size();
  if (text_size_ == 0) return;
  if (codes_.width() > 8) corrupt("a text has letters of {} bits", codes_.width());
  tabulate(alphabet);
}

void StringArray::tabulate(Bytes alphabet) {
  const unsigned width = codes_.width();
  group_ = std::min(4U, 12 / width);
  has_gaps_ = alphabet.size() < (size_t{1} << width);
  letters_.resize(size_t{1} << (group_ * width));
  for (u32 codes = 0; codes < letters_.size(); ++codes) {
    for (unsigned i = 0; i < group_; ++i) {
      const u32 code = (codes >> (i * width)) & ((1U << width) - 1);
      if (code < alphabet.size()) letters_[codes] |= u32{alphabet[code]} << (8 * i);
    }
  }
}

Interval StringArray::extent(u64 index) const {
  const auto [start, end] = starts_.values<2>(index, text_size_);
  if (start > end || end > text_size_) corrupt("string {} lies outside its text", index);
  return {start, end};
}

void StringArray::append(u64 index, std::string& out) const {
  const Interval letters = extent(index);
  if (group_ == 0) {
    out += as_text(plain_.subspan(letters.start, letters.length()));
    return;
  }
  const size_t first = out.size();
  const unsigned bits = group_ * codes_.width();
  const u64 mask = letters_.size() - 1;
  // Four lookups for each read of the codes; the last may write up to 16 letters too many.
  out.resize(first + letters.length() + 16);
  char* at = out.data() + first;
  for (u64 code = letters.start; code < letters.end; code += u64{4} * group_) {
    u64 codes = codes_.bits_from(code);
    for (int lookup = 0; lookup < 4; ++lookup, codes >>= bits, at += group_) {
      std::memcpy(at, &letters_[codes & mask], 4);
    }
  }
  out.resize(first + letters.length());
  if (has_gaps_ && out.find('\0', first) != std::string::npos) corrupt("string {} is not in its alphabet", index);
}

std::string StringArray::operator[](u64 index) const {
  std::string value;
  append(index, value);
  return value;
}

}  // namespace pngr::source
