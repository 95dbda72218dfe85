#include "source/contig_names.h"

#include <array>

#include "base/decimal.h"
#include "base/fail.h"
#include "graph/path_info.h"
#include "io/line_reader.h"
#include "source/words.h"

namespace pngr::source {
namespace {

// The 24 human chromosomes have consecutive accessions in each of these series.
struct AccessionSeries {
  std::string_view prefix;
  unsigned first;
};
constexpr std::array<AccessionSeries, 3> kHumanSeries{{
    {"nc_", 1},       // RefSeq, GRCh37 and GRCh38
    {"nc_", 60'925},  // RefSeq, T2T-CHM13
    {"cm", 663},      // GenBank, GRCh37 and GRCh38
}};
constexpr size_t kAccessionDigits = 6;

std::optional<std::string> human_chromosome(std::string_view folded) {
  const std::string_view accession = folded.substr(0, folded.find('.'));
  if (accession == "mt" || accession == "nc_012920" || accession == "j01415") return "m";
  for (const auto& [prefix, first] : kHumanSeries) {
    if (!accession.starts_with(prefix) || accession.size() != prefix.size() + kAccessionDigits) continue;
    const std::optional<u64> number = parse_decimal(accession.substr(prefix.size()));
    if (!number || *number - first >= 24) continue;
    const u64 chromosome = *number - first + 1;
    if (chromosome <= 22) return std::to_string(chromosome);
    return chromosome == 23 ? "x" : "y";
  }
  return std::nullopt;
}

std::string plain_name(std::string_view name) {
  const std::string folded = folded_contig(name);
  return human_chromosome(folded).value_or(folded);
}

}  // namespace

ContigAliases read_contig_aliases(const io::Path& path) {
  ContigAliases table;
  io::LineReader lines(path);
  while (const auto line = lines.next()) {
    const std::vector<std::string> names = words_of(*line, " \t,;\"");
    // A lone name is a sequence with no alias, as at the end of UCSC's tables.
    if (names.size() < 2 || names[0].starts_with('#')) continue;
    constexpr size_t kMostNames = 64;
    if (names.size() > kMostNames) {
      fail(ErrorKind::limit, "{}: a line lists the names of one sequence, at most {}", lines.place(), kMostNames);
    }
    for (const std::string& name : names) table[name].insert(table[name].end(), names.begin(), names.end());
  }
  if (table.empty()) corrupt("{}: no line has two names; write lines such as 'NC_000001.11 chr1'", path.string());
  return table;
}

ContigMatcher::ContigMatcher(std::span<const std::string> contigs, const ContigAliases& table) : table_(&table) {
  for (const std::string& contig : contigs) by_plain_name_[plain_name(contig)].push_back(contig);
}

std::optional<std::string> ContigMatcher::match(const std::string& name,
                                                std::span<const std::string> own_aliases) const {
  std::vector<std::string> spellings{name};
  if (const auto row = table_->find(name); row != table_->end()) {
    spellings.insert(spellings.end(), row->second.begin(), row->second.end());
  }
  spellings.insert(spellings.end(), own_aliases.begin(), own_aliases.end());
  std::optional<std::string> by_rule;
  for (const std::string& spelling : spellings) {
    const auto found = by_plain_name_.find(plain_name(spelling));
    if (found == by_plain_name_.end()) continue;
    if (std::ranges::find(found->second, spelling) != found->second.end()) return spelling;
    if (!by_rule && found->second.size() == 1) by_rule = found->second[0];
  }
  return by_rule;
}

}  // namespace pngr::source
