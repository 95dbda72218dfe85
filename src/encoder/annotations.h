// Genes for an archive: read and checked before any tile is written, and indexed after the last.
#pragma once
#include "base/progress.h"
#include "encoder/options.h"
#include "format/genes.h"
#include "format2/root.h"

namespace pngr::encoder {

// Reads `options.annotations` and puts its genes on `references`, the stretches of reference paths that the archive
// will hold (with `start` and `length` set). Says what it skipped, and fails if no gene is left. Empty without a file.
// Format 1 stores the result with `format::write_gene_names`.
[[nodiscard]] std::optional<format::GeneSet> read_annotations(const Options& options,
                                                              std::span<const PathInfo> references, Progress& progress);

// Puts both indexes of format 2 and returns their sections. The records are sorted (`format::sort_gene_records`).
[[nodiscard]] std::vector<format2::Section> write_gene_sections(const format::GeneSet& genes, format::BlobSink& sink);

}  // namespace pngr::encoder
