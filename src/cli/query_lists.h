// The lists that `query` reads from files. Each may be gzipped, and "-" is standard input.
#pragma once
#include "io/file.h"
#include "region/resolve.h"

namespace pngr::cli {

// Appends the intervals of a BED file, each labelled with its fourth column if it has one. Errors name the line.
void read_bed(const io::Path& path, region::Resolver& resolver, std::vector<region::Region>& regions);

// Each value is names with commas between them, or else a file with a name at the start of each line.
[[nodiscard]] std::vector<std::string> read_samples(std::span<const std::string> values, reader::Session& session);

}  // namespace pngr::cli
