// The fields that index structures share: the tag that opens one, texts, and the 48-byte locator of a page.
// Bytes: docs/format-1.md, "Building blocks" and "Extensions".
#pragma once
#include "base/bytes.h"
#include "format/blob.h"

namespace pngr::format {

inline constexpr size_t kLocatorBytes = 48;
inline constexpr u64 kMaxPageBytes = u64{64} << 20;        // stored or decoded
inline constexpr u64 kMaxDescriptorBytes = u64{16} << 20;  // likewise

// Eight magic bytes, then version 1 as a u32.
void read_tag(ByteReader& in, std::string_view magic);
void write_tag(ByteWriter& out, std::string_view magic);

// A `corrupt` error that names `what`, unless a field holds the one value that it can.
void expect_field(u64 found, u64 expected, std::string_view what);

[[nodiscard]] bool is_utf8(std::string_view bytes) noexcept;

// A u64 length, then that much valid UTF-8. Other text is a `corrupt` error to read, and a `usage` error to write.
[[nodiscard]] std::string_view read_text(ByteReader& in);
void write_text(ByteWriter& out, std::string_view value);

// The rules for every blob: neither length is 0, the stored bytes lie in `within`, and without a codec the two lengths
// are equal.
void check_locator(const Locator& locator, ByteRange within);

// The stored offset counts from `base`, and the result's from the start of the file. The page lies in `within`.
[[nodiscard]] Locator read_locator(ByteReader& in, ByteRange within, u64 base = 0);
void write_locator(ByteWriter& out, const Locator& locator);

}  // namespace pngr::format
