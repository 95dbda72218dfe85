#include "source/succinct.h"

#include <atomic>
#include <tuple>

#include "base/fail.h"

namespace pngr::source {
namespace {

constexpr u64 kEachByte = 0x0101010101010101;

// Byte k is the number of 1-bits in bytes 0 to k of `word`.
u64 running_counts(u64 word) noexcept {
  word -= (word >> 1) & (0x55 * kEachByte);
  word = (word & (0x33 * kEachByte)) + ((word >> 2) & (0x33 * kEachByte));
  return ((word + (word >> 4)) & (0x0F * kEachByte)) * kEachByte;
}

// The place of 1-bit number `rank` of `word`, which has so many. It has no branch, since none could be foreseen.
unsigned select_in_word(u64 word, u64 rank) noexcept {
  const u64 counts = running_counts(word);
  const u64 beyond = (counts + ((0x7F - rank) * kEachByte)) & (0x80 * kEachByte);  // the counts that exceed `rank`
  const int skipped = std::countr_zero(beyond) - 7;
  word >>= skipped;
  rank -= (counts << 8 >> skipped) & 0xFF;
#pragma GCC unroll 7
  for (u64 bit = 0; bit < 7; ++bit) word &= word - (bit < rank ? 1 : 0);
  return static_cast<unsigned>(skipped + std::countr_zero(word));
}

u64 new_owner() {
  static std::atomic<u64> last = 0;
  return ++last;
}

// Writes the letters of some codes, by four lookups of `group` letters for each read, and so up to 16 letters too many.
// `codes` is a copy, since the compiler must assume that writing a letter changes anything else.
template <class Width, class Group>
void spell(const IntVector codes, Interval letters, Width width, Group group, const u32* table, char* out) {
  const unsigned bits = group * width;
  for (u64 code = letters.start; code < letters.end; code += u64{4} * group) {
    u64 next = codes.few_bits_from(code);
#pragma GCC unroll 4
    for (int lookup = 0; lookup < 4; ++lookup, next >>= bits, out += group) {
      std::memcpy(out, &table[next & ((1U << bits) - 1)], 4);
    }
  }
}

template <unsigned N>
constexpr std::integral_constant<unsigned, N> kFixed;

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

void IntVector::copy(u64 first, std::span<u64> out) const noexcept {
  const u64 width = width_;
  const u64 mask = mask_;
  const u8* const bytes = words_.data();
  // One unaligned word holds any item of up to 57 bits, but must not be read past the last word.
  if (width > 57 || ((first + out.size()) * width / 8) + 8 > words_.size()) {
    for (u64& item : out) item = (*this)[first++];
    return;
  }
  for (u64 bit = first * width; u64& item : out) {
    item = (load<u64>(bytes + (bit / 8)) >> (bit % 8)) & mask;
    bit += width;
  }
}

SparseVector::SparseVector(ByteReader& in) : owner_(new_owner()), universe_(in.word64()) {
  const u64 declared = in.word64();
  high_ = read_raw_bits(in).words;
  for (int index = 0; index < 3; ++index) std::ignore = read_optional(in);
  low_ = IntVector(in);
  if (low_.width() == 64 && size() != 0) corrupt("a sorted list has no high bits");

  samples_.reserve((size() / kBlockSize) + 1);
  u64 ones = 0;
  for (u64 word = 0; word < high_.size() / 8; ++word) {
    const u64 bits = high_word(word);
    const u64 wanted = (samples_.size() * kBlockSize) - ones;
    const u64 count = running_counts(bits) >> 56;
    if (wanted < count) samples_.push_back((word * 64) + select_in_word(bits, wanted));
    ones += count;
  }
  if (ones != declared || ones != size()) corrupt("a sorted list of {} values has {} high bits", size(), ones);
}

void SparseVector::decode(u64 number, Block& block) const noexcept {
  block.owner = owner_;
  block.number = number;
  const u64 first = number * kBlockSize;
  const auto values = std::span(block.values).first(std::min<u64>(block.values.size(), size() - first));
  low_.copy(first, values);
  const unsigned width = low_.width();
  u64 word = samples_[number] / 64;
  u64 bits = high_word(word) & (UINT64_MAX << (samples_[number] % 64));
  u64 zeros = (word * 64) - first;  // plus the next 1-bit's place in its word, the 0-bits before it
  for (u64& value : values) {
    for (; bits == 0; zeros += 64) bits = high_word(++word);
    value += (zeros-- + static_cast<u64>(std::countr_zero(bits))) << width;
    bits &= bits - 1;
  }
}

u64 SparseVector::count_up_to(u64 value) const noexcept {
  const auto first_of = [&](u64 block) {
    return ((samples_[block] - (block * kBlockSize)) << low_.width()) + low_[block * kBlockSize];
  };
  u64 block = 0;
  for (u64 step = std::bit_floor(samples_.size()); step != 0; step /= 2) {
    if (block + step < samples_.size() && first_of(block + step) <= value) block += step;
  }
  const u64 end = std::min(size(), (block + 1) * kBlockSize);
  u64 count = block * kBlockSize;
  for (u64 step = kBlockSize; step != 0; step /= 2) {
    if (count + step <= end && values<1>(count + step - 1, 0)[0] <= value) count += step;
  }
  return count;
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
  out.resize(first + letters.length() + 16);
  const auto spell_by = [&](auto width, auto group) {
    spell(codes_, letters, width, group, letters_.data(), out.data() + first);
  };
  // Bases take two bits, or three if there is an N, and constants make the loop much shorter.
  if (codes_.width() == 2) {
    spell_by(kFixed<2>, kFixed<4>);
  } else if (codes_.width() == 3) {
    spell_by(kFixed<3>, kFixed<4>);
  } else {
    spell_by(codes_.width(), group_);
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
