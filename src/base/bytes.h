// Little-endian integers and varints, read with bounds checks and written to a growing buffer.
#pragma once
#include <array>
#include <bit>
#include <cstring>

#include "base/types.h"

namespace pngr {

static_assert(std::endian::native == std::endian::little, "pngr needs a little-endian machine");

template <class T>
[[nodiscard]] inline T load(const u8* at) noexcept {
  T value;
  std::memcpy(&value, at, sizeof value);
  return value;
}

[[nodiscard]] constexpr u64 zigzag(i64 value) noexcept {
  return (static_cast<u64>(value) << 1) ^ static_cast<u64>(value >> 63);
}
[[nodiscard]] constexpr u64 unzigzag(u64 code) noexcept { return (code >> 1) ^ (0 - (code & 1)); }

// `a + b` and `a * b`; overflow is a `corrupt` error.
[[nodiscard]] u64 checked_add(u64 a, u64 b);
[[nodiscard]] u64 checked_multiply(u64 a, u64 b);

// Reads untrusted bytes from the front. Running out of them is a `corrupt` error.
class ByteReader {
 public:
  explicit ByteReader(Bytes bytes) noexcept : at_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  [[nodiscard]] size_t remaining() const noexcept { return static_cast<size_t>(end_ - at_); }
  [[nodiscard]] bool done() const noexcept { return at_ == end_; }
  [[nodiscard]] Bytes rest() const noexcept { return {at_, end_}; }

  Bytes take(u64 count) {
    if (count > remaining()) ends_early(count, remaining());
    const Bytes taken(at_, static_cast<size_t>(count));
    at_ += count;
    return taken;
  }
  u8 byte() { return take(1)[0]; }
  u32 word32() { return load<u32>(take(4).data()); }
  u64 word64() { return load<u64>(take(8).data()); }
  template <size_t N>
  std::array<u8, N> array() {
    return load<std::array<u8, N>>(take(N).data());
  }

  // Refuses a varint that is overlong or does not fit 64 bits.
  u64 varint() {
    if (at_ != end_ && *at_ < 0x80) return *at_++;
    const Varint found = long_varint(at_, end_);
    at_ = found.next;
    return found.value;
  }
  // A varint of at most `most`.
  u32 varint32(u32 most = UINT32_MAX) {
    const u64 value = varint();
    if (value > most) too_large(value, most);
    return static_cast<u32>(value);
  }
  // `previous` plus a zigzag varint, modulo 2^64.
  u64 delta(u64 previous) { return previous + unzigzag(varint()); }

  Bytes sized() { return take(word64()); }                           // a u64 length, then the bytes
  std::string_view short_text() { return as_text(take(varint())); }  // a varint length, then the bytes

  // `count`, once it is known that so many items of at least `item_size` bytes can follow. Call before allocating.
  [[nodiscard]] size_t fitting(u64 count, size_t item_size = 1) const {
    if (count > remaining() / item_size) too_many(count, remaining());
    return static_cast<size_t>(count);
  }
  void expect_zeros(size_t count);
  void expect_end() const;

 private:
  struct Varint {
    u64 value;
    const u8* next;
  };
  // These are static so that a reader's two pointers can stay in registers.
  static Varint long_varint(const u8* at, const u8* end);
  [[noreturn]] static void ends_early(u64 wanted, size_t left);
  [[noreturn]] static void too_large(u64 value, u64 most);
  [[noreturn]] static void too_many(u64 count, size_t left);

  const u8* at_;
  const u8* end_;
};

// Appends to a buffer that it owns. Reuse one with `clear` to keep its memory.
class ByteWriter {
 public:
  [[nodiscard]] size_t size() const noexcept { return size_; }
  [[nodiscard]] Bytes bytes() const noexcept { return {buffer_.data(), size_}; }
  [[nodiscard]] Buffer release();
  void clear() noexcept { size_ = 0; }

  // Appends `count` bytes for the caller to fill.
  u8* extend(size_t count) {
    u8* at = room(count);
    size_ += count;
    return at;
  }
  void raw(Bytes bytes) {
    if (!bytes.empty()) std::memcpy(extend(bytes.size()), bytes.data(), bytes.size());
  }
  void raw(std::string_view text) { raw(as_bytes(text)); }
  void byte(u8 value) { *extend(1) = value; }
  void word32(u32 value) { std::memcpy(extend(4), &value, 4); }
  void word64(u64 value) { std::memcpy(extend(8), &value, 8); }
  void zeros(size_t count) { std::fill_n(extend(count), count, 0); }
  void varint(u64 value) {
    u8* const first = room(10);
    u8* at = first;
    for (; value >= 0x80; value >>= 7) *at++ = static_cast<u8>(value | 0x80);
    *at++ = static_cast<u8>(value);
    size_ += static_cast<size_t>(at - first);
  }
  void delta(u64 value, u64 previous) { varint(zigzag(static_cast<i64>(value - previous))); }
  void sized(Bytes bytes) {
    word64(bytes.size());
    raw(bytes);
  }
  void short_text(std::string_view text) {
    varint(text.size());
    raw(text);
  }
  void patch64(size_t at, u64 value) noexcept { std::memcpy(buffer_.data() + at, &value, 8); }

 private:
  u8* room(size_t count) {
    if (count > buffer_.size() - size_) grow(count);
    return buffer_.data() + size_;
  }
  void grow(size_t count);

  Buffer buffer_;
  size_t size_ = 0;
};

}  // namespace pngr
