// What to encode and how. docs/commands.md describes the option behind each field.
#pragma once
#include <optional>

#include "format/blob.h"
#include "io/output_file.h"

namespace pngr::encoder {

struct Selection {
  std::optional<std::string> sample;
  std::optional<u32> haplotype;  // only with `sample`
  std::optional<std::string> contig;
  std::optional<u64> start;  // these two only with `contig`
  std::optional<u64> end;
  std::vector<std::string> without;  // archives of format 2, whose components are left out

  [[nodiscard]] bool is_partial() const noexcept { return contig || !without.empty(); }
  [[nodiscard]] bool is_region() const noexcept { return start || end; }
};

// Free text for the archive's provenance; empty means not given.
struct DatasetTexts {
  std::string reference_assembly;
  std::string title;
  std::string description;
  std::string source_uri;
};

struct AnnotationOptions {
  io::Path file;  // GFF3; empty for none
  std::string release;
  std::string assembly;
  std::optional<std::string> sample;
  std::vector<std::string> feature_types;  // empty for the default
  io::Path aliases;                        // a table of contig names; empty for none
};

struct Options {
  io::Path input;  // "-" is standard input
  io::Path output;
  io::OutputOptions output_options;
  unsigned format = 2;
  Selection selection;
  DatasetTexts texts;
  AnnotationOptions annotations;

  std::optional<u64> window_size;  // the default depends on the format
  u64 min_window_size = 1024;
  u64 max_tile_bytes = u64{8} << 20;  // decoded
  std::optional<u64> max_tiles;
  std::optional<format::Codec> codec;
  bool path_membership = false;

  unsigned threads = 1;
  u64 max_queued_bytes = u64{256} << 20;
  io::Path scratch_dir;  // empty for the output's folder
  io::Path source_cache;
  bool trust_source_cache = false;
  bool load_source = false;  // unpack into memory, not into scratch files

  // Format 2's columns hold few repeats, so a higher level costs it time and saves nothing.
  [[nodiscard]] format::Codec tile_codec() const noexcept {
    return codec.value_or(format == 1 ? format::Codec::zstd3 : format::Codec::zstd1);
  }
};

// What an encode did.
struct Summary {
  u64 archive_bytes = 0;
  u64 index_bytes = 0;
  u64 directory_pages = 0;
  u64 tiles = 0;
  u64 splits = 0;
  u64 source_bytes = 0;
  Digest source_sha256{};
};

}  // namespace pngr::encoder
