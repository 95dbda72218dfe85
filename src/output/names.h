// Names from strangers' files, written so that whatever reads an output takes them for names. Escapes are %XX.
#pragma once
#include <string>
#include <string_view>

namespace pngr::output {

// A cell of BED or TSV. A spreadsheet would take some first letters for a formula or an opening quote.
[[nodiscard]] std::string table_cell(std::string_view name);
// The same for the first column, where '#' would make the line a comment.
[[nodiscard]] std::string first_cell(std::string_view name);

// In the letters that VCF 4.3 allows a contig.
[[nodiscard]] std::string vcf_contig(std::string_view name);

}  // namespace pngr::output
