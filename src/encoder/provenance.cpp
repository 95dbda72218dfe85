#include "encoder/provenance.h"

#include "base/version.h"

namespace pngr::encoder {

format::Metadata metadata_of(const Options& options, u64 window_size, const Summary& source,
                             const std::optional<format::GeneSet>& genes) {
  format::Metadata metadata{.source_bytes = source.source_bytes,
                            .source_sha256 = source.source_sha256,
                            .window_size = window_size,
                            .codec = options.tile_codec(),
                            .encoder_version = std::string(kVersion),
                            .implementation = std::string(format::kImplementation),
                            .reference_sample = options.selection.sample.value_or(""),
                            .reference_assembly = options.texts.reference_assembly,
                            .title = options.texts.title,
                            .description = options.texts.description,
                            .source_uri = options.texts.source_uri};
  if (genes) {
    metadata.annotation_sha256 = genes->sha256;
    metadata.annotation_file = genes->file_name;
    metadata.annotation_release = options.annotations.release;
    metadata.annotation_assembly = options.annotations.assembly;
  }
  return metadata;
}

}  // namespace pngr::encoder
