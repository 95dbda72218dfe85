#include "format/locator.h"

#include "base/fail.h"
#include "base/json_writer.h"

namespace pngr::format {
namespace {

void check_page_size(const Locator& locator) {
  if (const u64 size = std::max(locator.range.length, locator.decoded_length); size > kMaxPageBytes) {
    fail(ErrorKind::limit, "a page has {} bytes, and the limit is {}", size, kMaxPageBytes);
  }
}

}  // namespace

void read_tag(ByteReader& in, std::string_view magic) {
  if (as_text(in.take(magic.size())) != magic) corrupt("it does not begin with {}", magic);
  if (const u32 version = in.word32(); version != 1) {
    fail(ErrorKind::unsupported, "it has version {} of {}, and this pngr reads version 1", version, magic);
  }
}

void write_tag(ByteWriter& out, std::string_view magic) {
  out.raw(magic);
  out.word32(1);
}

void expect_field(u64 found, u64 expected, std::string_view what) {
  if (found != expected) corrupt("{} is {}, but should be {}", what, found, expected);
}

bool is_utf8(std::string_view bytes) noexcept {
  while (!bytes.empty()) {
    const size_t length = utf8_length(bytes);
    if (length == 0) return false;
    bytes.remove_prefix(length);
  }
  return true;
}

std::string_view read_text(ByteReader& in) {
  const std::string_view value = as_text(in.sized());
  if (!is_utf8(value)) corrupt("a text is not UTF-8");
  return value;
}

void write_text(ByteWriter& out, std::string_view value) {
  if (!is_utf8(value)) fail(ErrorKind::usage, "\"{}\" is not UTF-8, which all texts in an archive must be", value);
  out.sized(as_bytes(value));
}

void check_locator(const Locator& locator, ByteRange within) {
  const ByteRange range = locator.range;
  if (range.length == 0 || locator.decoded_length == 0) corrupt("the block at offset {} has length 0", range.offset);
  if (!within.holds(range)) {
    corrupt("the {} bytes at offset {} lie outside the archive's data; the file may be cut short", range.length,
            range.offset);
  }
  if (locator.codec == Codec::none) expect_field(locator.decoded_length, range.length, "a plain block's length");
}

Locator read_locator(ByteReader& in, ByteRange within, u64 base) {
  Locator locator;
  locator.range.offset = checked_add(base, in.word64());
  locator.range.length = in.word64();
  locator.decoded_length = in.word64();
  locator.codec = codec_from_byte(in.byte());
  in.expect_zeros(7);
  locator.check = in.array<16>();
  check_locator(locator, within);
  check_page_size(locator);
  return locator;
}

void write_locator(ByteWriter& out, const Locator& locator) {
  check_page_size(locator);
  out.word64(locator.range.offset);
  out.word64(locator.range.length);
  out.word64(locator.decoded_length);
  out.byte(static_cast<u8>(locator.codec));
  out.zeros(7);
  out.raw(locator.check);
}

}  // namespace pngr::format
