#include "base/bytes.h"

#include <utility>

#include "base/fail.h"

namespace pngr {

u64 checked_add(u64 a, u64 b) {
  u64 sum = 0;
  if (__builtin_add_overflow(a, b, &sum)) corrupt("{} + {} overflows 64 bits", a, b);
  return sum;
}

u64 checked_multiply(u64 a, u64 b) {
  u64 product = 0;
  if (__builtin_mul_overflow(a, b, &product)) corrupt("{} * {} overflows 64 bits", a, b);
  return product;
}

ByteReader::Varint ByteReader::long_varint(const u8* at, const u8* end) {
  u64 value = 0;
  for (unsigned shift = 0; at != end; shift += 7) {
    const u64 next = *at++;
    if (shift == 63 && next > 1) corrupt("a varint does not fit 64 bits");
    value |= (next & 0x7F) << shift;
    if (next < 0x80) {
      if (next == 0) corrupt("a varint is longer than its value needs");
      return {value, at};
    }
  }
  corrupt("the bytes end inside a varint");
}

void ByteReader::ends_early(u64 wanted, size_t left) { corrupt("{} bytes should follow, but {} remain", wanted, left); }

void ByteReader::too_large(u64 value, u64 most) { corrupt("a number is {}, but can be at most {}", value, most); }

void ByteReader::too_many(u64 count, size_t left) {
  corrupt("a count of {} cannot fit the {} bytes that remain", count, left);
}

void ByteReader::expect_zeros(size_t count) {
  if (std::ranges::any_of(take(count), [](u8 value) { return value != 0; })) corrupt("a reserved byte is not zero");
}

void ByteReader::expect_end() const {
  if (!done()) corrupt("{} bytes are left over", remaining());
}

Buffer ByteWriter::release() {
  buffer_.resize(std::exchange(size_, 0));
  return std::exchange(buffer_, {});
}

void ByteWriter::grow(size_t count) { buffer_.resize(std::max({size_ + count, 2 * buffer_.size(), size_t{64}})); }

}  // namespace pngr
