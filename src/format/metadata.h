// Where an archive came from. Both formats store the same bytes. Bytes: docs/format-1.md, "Metadata".
#pragma once
#include <string>

#include "format/blob.h"

namespace pngr::format {

inline constexpr std::string_view kMetadataType = "archive-meta-v1-";
inline constexpr std::string_view kMetadataMagic = "PNGMET01";
inline constexpr std::string_view kImplementation = "pngr";
inline constexpr u64 kMaxMetadataBytes = u64{1} << 20;

// An empty text means that it was not given.
struct Metadata {
  u64 source_bytes = 0;
  Digest source_sha256{};
  u64 window_size = 0;
  Codec codec = Codec::zstd3;
  Digest annotation_sha256{};  // all zero exactly when `annotation_file` is empty

  std::string encoder_version;  // these two are never empty
  std::string implementation;
  std::string reference_sample;
  std::string reference_assembly;
  std::string title;
  std::string description;
  std::string source_uri;
  std::string annotation_file;
  std::string annotation_release;  // these two only with `annotation_file`
  std::string annotation_assembly;

  [[nodiscard]] size_t memory() const noexcept;
  bool operator==(const Metadata&) const = default;
};

[[nodiscard]] Buffer encode_metadata(const Metadata& metadata);
[[nodiscard]] Metadata decode_metadata(Bytes content);

}  // namespace pngr::format
