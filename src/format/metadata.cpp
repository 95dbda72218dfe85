#include "format/metadata.h"

#include "base/fail.h"
#include "format/locator.h"

namespace pngr::format {
namespace {

constexpr u32 kHeadBytes = 112;
constexpr u64 kContext = 100;
constexpr u8 kSemantics = 2;

constexpr std::array kTexts = {&Metadata::encoder_version,    &Metadata::implementation,  &Metadata::reference_sample,
                               &Metadata::reference_assembly, &Metadata::title,           &Metadata::description,
                               &Metadata::source_uri,         &Metadata::annotation_file, &Metadata::annotation_release,
                               &Metadata::annotation_assembly};

void check_size(size_t size) {
  if (size <= kMaxMetadataBytes) return;
  fail(ErrorKind::limit, "the dataset's texts take {} bytes, and the limit is {}", size, kMaxMetadataBytes);
}

void check_rules(const Metadata& metadata, u8 annotated) {
  if (metadata.source_bytes == 0 || metadata.source_sha256 == Digest{}) corrupt("it does not identify its source");
  if (metadata.window_size == 0) corrupt("its window size is 0");
  if (metadata.encoder_version.empty() || metadata.implementation.empty()) corrupt("it does not name its encoder");
  const bool has_file = !metadata.annotation_file.empty();
  const bool has_labels = !metadata.annotation_release.empty() || !metadata.annotation_assembly.empty();
  if (annotated != (has_file ? 1 : 0) || has_file == (metadata.annotation_sha256 == Digest{}) ||
      (has_labels && !has_file)) {
    corrupt("its fields disagree on whether there are annotations");
  }
}

}  // namespace

size_t Metadata::memory() const noexcept {
  size_t total = 0;
  for (const auto field : kTexts) total += heap_bytes(this->*field);
  return total;
}

Buffer encode_metadata(const Metadata& metadata) {
  ByteWriter out;
  write_tag(out, kMetadataMagic);
  out.word32(kHeadBytes);
  out.word64(metadata.source_bytes);
  out.raw(metadata.source_sha256);
  out.word64(metadata.window_size);
  out.word64(kContext);
  out.byte(static_cast<u8>(metadata.codec));
  out.byte(kSemantics);
  out.byte(metadata.annotation_file.empty() ? 0 : 1);
  out.zeros(5);
  out.raw(metadata.annotation_sha256);
  for (const auto field : kTexts) write_text(out, metadata.*field);
  check_size(out.size());
  return out.release();
}

Metadata decode_metadata(Bytes content) {
  check_size(content.size());
  ByteReader in(content);
  read_tag(in, kMetadataMagic);
  expect_field(in.word32(), kHeadBytes, "its head's length");
  Metadata metadata;
  metadata.source_bytes = in.word64();
  metadata.source_sha256 = in.array<32>();
  metadata.window_size = in.word64();
  expect_field(in.word64(), kContext, "its context");
  metadata.codec = codec_from_byte(in.byte());
  expect_field(in.byte(), kSemantics, "its semantics");
  const u8 annotated = in.byte();
  in.expect_zeros(5);
  metadata.annotation_sha256 = in.array<32>();
  for (const auto field : kTexts) metadata.*field = read_text(in);
  in.expect_end();
  check_rules(metadata, annotated);
  return metadata;
}

}  // namespace pngr::format
