// The small value types that every layer shares.
#pragma once
#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace pngr {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i64 = std::int64_t;
using std::size_t;  // 32 bits in WebAssembly: file offsets and coordinates are always u64

using Bytes = std::span<const u8>;
using Buffer = std::vector<u8>;

[[nodiscard]] inline Bytes as_bytes(std::string_view text) noexcept {
  return {reinterpret_cast<const u8*>(text.data()), text.size()};
}
[[nodiscard]] inline std::string_view as_text(Bytes bytes) noexcept {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// Bases, 0-based and half-open.
struct Interval {
  u64 start = 0;
  u64 end = 0;

  [[nodiscard]] u64 length() const noexcept { return end - start; }
  [[nodiscard]] bool empty() const noexcept { return end <= start; }
  [[nodiscard]] bool overlaps(Interval other) const noexcept { return start < other.end && other.start < end; }
  // The shared part; `empty()` if there is none.
  [[nodiscard]] Interval clipped(Interval other) const noexcept {
    return {std::max(start, other.start), std::min(end, other.end)};
  }
  auto operator<=>(const Interval&) const = default;
};

struct ByteRange {
  u64 offset = 0;
  u64 length = 0;

  [[nodiscard]] u64 end() const noexcept { return offset + length; }
  // Safe against overflow, so `inner` may come from untrusted bytes.
  [[nodiscard]] bool holds(ByteRange inner) const noexcept {
    return inner.offset >= offset && inner.length <= length && inner.offset - offset <= length - inner.length;
  }
  auto operator<=>(const ByteRange&) const = default;
};

[[nodiscard]] constexpr u64 ceil_div(u64 value, u64 unit) noexcept {
  return (value / unit) + (value % unit != 0 ? 1 : 0);
}

template <class T>
void sort_unique(std::vector<T>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

// The heap bytes of some vectors or strings, for byte-bounded caches.
template <class... Containers>
[[nodiscard]] size_t heap_bytes(const Containers&... containers) noexcept {
  return ((containers.capacity() * sizeof(typename Containers::value_type)) + ...);
}

}  // namespace pngr
