// Reads the genes of a GFF3 file, plain or gzipped, and what the file says about its sequences.
#pragma once
#include <map>

#include "format/genes.h"
#include "io/file.h"

namespace pngr::source {

struct Feature {
  format::Gene gene;               // with no sample, and the file's own spelling of the contig
  std::vector<std::string> names;  // all that it is found by: distinct and ascending
};

struct Gff3Sequence {
  std::vector<std::string> aliases;  // from the row that describes the whole sequence
  u64 length = 0;                    // 0 if the file does not say
};

struct Gff3 {
  std::vector<Feature> features;  // in the file's order
  std::map<std::string, Gff3Sequence, std::less<>> sequences;
  std::map<std::string, u64, std::less<>> other_types;  // how many rows of each type were not asked for
  u64 unnamed = 0;                                      // rows of a wanted type with no id and no name
  Digest sha256{};                                      // of the file as it is stored
  std::string build;                                    // from `#!genome-build`
};

// Keeps the rows whose type is one of `types`. A row that cannot be read is a `corrupt` error that names its line.
[[nodiscard]] Gff3 read_gff3(const io::Path& path, std::span<const std::string> types);

}  // namespace pngr::source
