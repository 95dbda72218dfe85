#include "format1/header.h"

#include "base/fail.h"
#include "format/locator.h"

namespace pngr::format1 {
namespace {

u64 table_offset(const Header& header) { return header.table_length == 0 ? 0 : kHeaderBytes + header.root_length; }

void check_limits(const Header& header) {
  if (header.root_length > kMaxRootBytes) {
    fail(ErrorKind::limit, "the root has {} bytes, and format 1 allows {}", header.root_length, kMaxRootBytes);
  }
  if (header.table_length > kMaxExtensionTableBytes) {
    fail(ErrorKind::limit, "the extension table has {} bytes, and format 1 allows {}", header.table_length,
         kMaxExtensionTableBytes);
  }
}

}  // namespace

Header decode_header(Bytes head, u64 file_size) {
  if (head.size() < kHeaderBytes) corrupt("the file ends after {} bytes, inside its header", head.size());
  ByteReader in(head);
  if (as_text(in.take(kMagic.size())) != kMagic || in.word32() != 1 || in.word32() != kHeaderBytes ||
      in.word64() != kHeaderBytes) {
    fail(ErrorKind::unsupported, "unsupported version: this is not the header of format 1");
  }
  Header header{.root_length = in.word64(), .entry_count = in.word64(), .data_offset = in.word64()};
  const u64 stored_table_offset = in.word64();
  header.table_length = in.word64();
  if (header.data_offset > file_size) {
    corrupt("the data should start at byte {}, but the file has {} bytes", header.data_offset, file_size);
  }
  if (checked_add(kHeaderBytes, checked_add(header.root_length, header.table_length)) > header.data_offset) {
    corrupt("the root and the extension table run into the data");
  }
  check_limits(header);
  format::expect_field(stored_table_offset, table_offset(header), "the extension table's offset");
  return header;
}

void write_header(ByteWriter& out, const Header& header) {
  check_limits(header);
  format::write_tag(out, kMagic);
  out.word32(kHeaderBytes);
  for (const u64 field : {kHeaderBytes, header.root_length, header.entry_count, header.data_offset,
                          table_offset(header), header.table_length}) {
    out.word64(field);
  }
}

}  // namespace pngr::format1
