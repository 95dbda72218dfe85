#include "format1/extensions.h"

#include "base/fail.h"
#include "format/locator.h"

namespace pngr::format1 {
namespace {

constexpr std::string_view kTableMagic = "PNGEXT01";
constexpr u32 kEntryBytes = 64;
constexpr size_t kTypeBytes = 16;
constexpr u32 kRequired = 1;

Extension read_entry(ByteReader& in, ByteRange data) {
  Extension extension{std::string(as_text(in.take(kTypeBytes)))};
  if (extension.type == std::string(kTypeBytes, '\0')) corrupt("an extension has no type");
  const u32 flags = in.word32();
  if (flags == kRequired) {
    fail(ErrorKind::unsupported, "it requires extension {}, and format 1 has no required extension",
         hex(as_bytes(extension.type)));
  }
  format::expect_field(flags, 0, "an extension's flags");
  format::Locator& descriptor = extension.descriptor;
  descriptor.codec = format::codec_from_byte(in.byte());
  in.expect_zeros(3);
  descriptor.range = {in.word64(), in.word64()};
  descriptor.decoded_length = in.word64();
  descriptor.check = in.array<16>();
  format::check_locator(descriptor, data);
  return extension;
}

}  // namespace

std::vector<Extension> decode_extensions(Bytes table, ByteRange data) {
  ByteReader in(table);
  format::read_tag(in, kTableMagic);
  format::expect_field(in.word32(), kEntryBytes, "its entry size");
  const u64 count = in.word64();
  in.expect_zeros(8);
  std::vector<Extension> extensions(in.fitting(count, kEntryBytes));
  for (Extension& extension : extensions) extension = read_entry(in, data);
  in.expect_end();
  if (std::ranges::adjacent_find(extensions, std::greater_equal(), &Extension::type) != extensions.end()) {
    corrupt("its types do not ascend");
  }
  return extensions;
}

void write_extensions(ByteWriter& out, std::vector<Extension> extensions) {
  if (extensions.empty()) return;
  std::ranges::sort(extensions, {}, &Extension::type);
  format::write_tag(out, kTableMagic);
  out.word32(kEntryBytes);
  out.word64(extensions.size());
  out.zeros(8);
  for (const auto& [type, descriptor] : extensions) {
    out.raw(type);
    out.word32(0);
    out.byte(static_cast<u8>(descriptor.codec));
    out.zeros(3);
    out.word64(descriptor.range.offset);
    out.word64(descriptor.range.length);
    out.word64(descriptor.decoded_length);
    out.raw(descriptor.check);
  }
}

}  // namespace pngr::format1
