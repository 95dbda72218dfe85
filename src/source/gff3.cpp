#include "source/gff3.h"

#include <array>

#include "base/fail.h"
#include "base/trim.h"
#include "format/locator.h"
#include "io/line_reader.h"
#include "io/percent.h"
#include "io/sha256.h"
#include "source/words.h"

namespace pngr::source {
namespace {

enum Column : u8 { kSequence, kSource, kType, kFirst, kLast, kScore, kStrand, kPhase, kAttributes, kColumnCount };
using Row = std::array<std::string_view, kColumnCount>;
using Keys = std::initializer_list<std::string_view>;

// Takes what precedes the first `separator`, or all, from the front of `rest`.
std::string_view take_until(std::string_view& rest, char separator) {
  const size_t end = std::min(rest.find(separator), rest.size());
  const std::string_view taken = rest.substr(0, end);
  rest.remove_prefix(std::min(end + 1, rest.size()));
  return taken;
}

// Spreadsheets put quotes around a cell that holds a comma.
std::string_view cell(std::string_view field) {
  field = trimmed(field);
  const bool quoted = field.size() >= 2 && field.front() == '"' && field.back() == '"';
  return quoted ? field.substr(1, field.size() - 2) : field;
}

Row split_row(std::string_view line) {
  const auto columns = std::ranges::count(line, '\t') + 1;
  if (columns != kColumnCount) {
    corrupt("a GFF3 row has 9 columns with tabs between them, and this has {}; {}", columns,
            columns == 1 ? "save the file with tabs, and start comments with '#'" : "mend or remove the line");
  }
  Row row;
  for (std::string_view& field : row) field = cell(take_until(line, '\t'));
  if (row[kType] == "SO:0000704") row[kType] = "gene";  // a type may be given by its accession
  return row;
}

// The values of `keys` that are not blank, in the order of the keys.
std::vector<std::string> values_of(std::string_view attributes, Keys keys) {
  std::vector<std::string> found;
  for (const std::string_view key : keys) {
    for (std::string_view rest = attributes; !rest.empty();) {
      std::string_view item = take_until(rest, ';');
      if (trimmed(take_until(item, '=')) != key) continue;
      while (!item.empty()) {
        std::string value = io::percent_decoded(take_until(item, ','));
        if (!format::is_utf8(value)) corrupt("the value of {} is not UTF-8; save the file as UTF-8", key);
        if (!trimmed(value).empty()) found.push_back(std::move(value));
      }
    }
  }
  return found;
}

std::string first_value(std::string_view attributes, Keys keys) {
  const std::vector<std::string> values = values_of(attributes, keys);
  return values.empty() ? std::string() : values[0];
}

Interval bases_of(const Row& row) {
  const u64 first = decimal(row[kFirst]).value_or(0);
  const u64 last = decimal(row[kLast]).value_or(0);
  if (first == 0 || last < first) {
    corrupt(
        "columns 4 and 5 are '{}' and '{}'; GFF3 wants plain whole numbers from 1, of at most 18 digits, the start not "
        "past the end",
        row[kFirst], row[kLast]);
  }
  return {first - 1, last};
}

format::Strand strand_of(std::string_view field) {
  if (field == "+") return format::Strand::forward;
  if (field == "-") return format::Strand::reverse;
  if (field != "." && field != "?") corrupt("the strand is '{}'; write '+', '-' or '.'", field);
  return format::Strand::unknown;
}

void add_feature(const Row& row, Gff3& file) {
  const std::string_view attributes = row[kAttributes];
  if (attributes.starts_with("gene_id \"")) {
    corrupt("these attributes are GTF's; give the GFF3 file of this release, or convert it with gffread");
  }
  format::Gene gene{.contig = io::percent_decoded(row[kSequence]),
                    .bases = bases_of(row),
                    .id = first_value(attributes, {"ID", "gene_id", "Name", "gene_name"}),
                    .name = first_value(attributes, {"Name", "gene_name", "ID", "gene_id"}),
                    .type = std::string(row[kType]),
                    .strand = strand_of(row[kStrand])};
  if (gene.id.empty()) {
    ++file.unnamed;
    return;
  }
  auto names = values_of(attributes, {"Name", "gene_name", "ID", "gene_id", "Alias", "gene_synonym"});
  sort_unique(names);
  file.features.push_back({std::move(gene), std::move(names)});
}

// Ensembl lists a sequence's other names under Alias. NCBI gives `Name=1` to chromosome 1, but also to each of its
// scaffolds and patches, which differ by `genome=genomic`.
void add_sequence_row(const Row& row, Gff3& file) {
  Gff3Sequence& sequence = file.sequences[io::percent_decoded(row[kSequence])];
  if (!sequence.aliases.empty()) return;
  const std::string genome = first_value(row[kAttributes], {"genome"});
  const bool whole = genome.empty() ? row[kType] == "chromosome" : genome != "genomic";
  sequence.aliases = whole ? values_of(row[kAttributes], {"Alias", "Name"}) : values_of(row[kAttributes], {"Alias"});
}

bool describes_sequence(const Row& row) {
  const std::string_view type = row[kType];
  return row[kFirst] == "1" &&
         (type == "region" || type == "chromosome" || type == "scaffold" || type == "supercontig" || type == "contig");
}

void add_directive(std::string_view line, Gff3& file) {
  const std::vector<std::string> words = words_of(line, " \t");
  if (words[0] == "##sequence-region" && words.size() == 4) {
    file.sequences[io::percent_decoded(words[1])].length = decimal(words[3]).value_or(0);
  } else if (words[0] == "#!genome-build") {
    file.build = words.back();
  }
}

void add_row(std::string_view line, std::span<const std::string> types, Gff3& file) {
  const Row row = split_row(line);
  if (describes_sequence(row)) add_sequence_row(row, file);
  if (std::ranges::find(types, row[kType]) != types.end()) return add_feature(row, file);
  auto count = file.other_types.find(row[kType]);
  if (count == file.other_types.end()) count = file.other_types.emplace(row[kType], 0).first;
  ++count->second;
}

}  // namespace

Gff3 read_gff3(const io::Path& path, std::span<const std::string> types) {
  Gff3 file;
  io::Sha256 hash;
  io::LineReader lines(path, [&](Bytes stored) { hash.add(stored); });
  while (const auto raw = lines.next()) {
    const std::string_view line = trimmed(*raw);
    if (line == "##FASTA" || line.starts_with('>')) break;
    if (line.empty() || line.starts_with("track ") || line.starts_with("browser ")) continue;
    if (line.starts_with('#')) {
      add_directive(line, file);
      continue;
    }
    // An empty ninth column leaves a tab at the end, which trimming took.
    const bool bare = std::ranges::count(line, '\t') == kPhase && raw->ends_with('\t');
    at_place([&] { return lines.place(); }, [&] { add_row(bare ? std::string(line) + '\t' : line, types, file); });
  }
  while (lines.next()) continue;  // the digest covers the sequences too
  file.sha256 = hash.finish();
  return file;
}

}  // namespace pngr::source
