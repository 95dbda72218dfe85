#include "encoder/annotations.h"

#include <functional>

#include "base/fail.h"
#include "base/name_list.h"
#include "format/gene_positions.h"
#include "source/contig_names.h"
#include "source/gff3.h"

namespace pngr::encoder {
namespace {

using Names = std::vector<std::string>;
using Contigs = std::map<std::string, std::vector<Interval>>;  // the stretches of each, ascending

// One reference sample, and where the file's sequences lie on it.
struct Target {
  std::string sample;
  Contigs contigs;
  std::map<std::string, std::string> contig_of;  // by the file's name
};

template <class Map>
Names keys_of(const Map& map) {
  Names keys;
  keys.reserve(map.size());
  for (const auto& entry : map) keys.push_back(entry.first);
  return keys;
}

std::string some_of(const Names& names) { return names.empty() ? "" : names_text(names, 5, "'"); }

Names sequences_with_genes(const source::Gff3& file) {
  Names names;
  for (const source::Feature& feature : file.features) {
    if (names.empty() || names.back() != feature.gene.contig) names.push_back(feature.gene.contig);
  }
  sort_unique(names);
  return names;
}

const source::Gff3Sequence& sequence_of(const source::Gff3& file, const std::string& name) {
  static const source::Gff3Sequence kUnknown;
  const auto found = file.sequences.find(name);
  return found == file.sequences.end() ? kUnknown : found->second;
}

// A name such as `GRCh38#0#chr1` is a contig of that sample only.
std::string without_sample(const std::string& name, const std::string& sample) {
  return name.starts_with(sample + '#') ? name.substr(name.rfind('#') + 1) : name;
}

std::vector<Target> targets_of(std::span<const PathInfo> references, const source::Gff3& file,
                               const source::ContigAliases& table) {
  std::map<std::string, Contigs> samples;
  for (const PathInfo& path : references) samples[path.sample][path.contig].push_back(path.interval());
  const Names sequences = sequences_with_genes(file);
  std::vector<Target> targets;
  for (auto& [sample, contigs] : samples) {
    for (auto& entry : contigs) std::ranges::sort(entry.second);
    const source::ContigMatcher matcher(keys_of(contigs), table);
    Target target{sample, std::move(contigs)};
    for (const std::string& name : sequences) {
      auto contig = matcher.match(name, sequence_of(file, name).aliases);
      if (!contig) contig = matcher.match(without_sample(name, sample), {});
      if (contig) target.contig_of[name] = *contig;
    }
    targets.push_back(std::move(target));
  }
  return targets;
}

u64 contig_end(const Target& target, const std::string& contig) { return target.contigs.at(contig).back().end; }

// Genes on the wrong assembly would be silently misplaced, so with several samples only evidence chooses one.
const Target& choose_target(const std::vector<Target>& targets, const source::Gff3& file,
                            const AnnotationOptions& options) {
  using Test = std::function<bool(const Target&)>;
  const auto named_by = [](const std::string& build) -> Test {
    return [build](const Target& target) {
      return lower_case(build.substr(0, build.find('.'))) == lower_case(target.sample);
    };
  };
  const Test same_lengths = [&](const Target& target) {
    return std::ranges::any_of(target.contig_of, [&](const auto& match) {
      return sequence_of(file, match.first).length == contig_end(target, match.second);
    });
  };
  const Test has_contigs = [](const Target& target) { return !target.contig_of.empty(); };
  Names samples;
  samples.reserve(targets.size());
  for (const Target& target : targets) samples.push_back(target.sample);
  if (options.sample) {
    const auto found = std::ranges::find(targets, *options.sample, &Target::sample);
    if (found != targets.end()) return *found;
    fail(ErrorKind::not_found, "--annotation-sample '{}' is no reference of this archive; choose from {}",
         *options.sample, some_of(samples));
  }
  for (const Test& test : {named_by(options.assembly), named_by(file.build), same_lengths, has_contigs}) {
    if (std::ranges::count_if(targets, test) == 1) return *std::ranges::find_if(targets, test);
  }
  if (std::ranges::none_of(targets, has_contigs)) return targets.front();
  fail(ErrorKind::usage, "{}: the archive has the references {}; say with --annotation-sample which one it annotates",
       options.file.string(), some_of(samples));
}

// Format 1 wants a gene within one stretch. Format 2 keeps what reaches from the first covered base to the last.
std::optional<Interval> place(Interval gene, std::span<const Interval> stretches, bool clip) {
  std::optional<Interval> covered;
  for (const Interval stretch : stretches) {
    if (stretch.start >= gene.end) break;
    const Interval part = gene.clipped(stretch);
    if (part == gene) return gene;
    if (clip && !part.empty()) covered = covered ? Interval{covered->start, std::max(covered->end, part.end)} : part;
  }
  return covered;
}

struct Placement {
  std::vector<format::GeneRecord> records;
  u64 kept = 0;
  Names clipped;
  Names outside;
  Names unmatched;  // the sequence of each such gene
};

Placement place_genes(const source::Gff3& file, const Target& target, bool clip) {
  Placement result;
  for (const auto& [given, names] : file.features) {
    const auto contig = target.contig_of.find(given.contig);
    if (contig == target.contig_of.end()) {
      result.unmatched.push_back(given.contig);
      continue;
    }
    const auto bases = place(given.bases, target.contigs.at(contig->second), clip);
    if (bases != given.bases) (bases ? result.clipped : result.outside).push_back(given.name);
    if (!bases) continue;
    format::Gene gene = given;
    gene.sample = target.sample;
    gene.contig = contig->second;
    gene.bases = *bases;
    ++result.kept;
    for (const std::string& name : names) result.records.push_back({format::gene_key(name), name, gene});
  }
  return result;
}

[[noreturn]] void fail_without_genes(const std::string& name, const source::Gff3& file, const Target& target,
                                     const Names& types) {
  if (file.unnamed != 0 && file.features.empty()) {
    fail(ErrorKind::not_found, "{}: none of its {} genes has an ID or a Name in column 9", name, file.unnamed);
  }
  if (file.features.empty()) {
    if (file.other_types.empty()) fail(ErrorKind::not_found, "{}: it has no rows; give a GFF3 file of genes", name);
    fail(ErrorKind::not_found, "{}: no row has the type {}. It has {}; choose with --annotation-feature-type", name,
         some_of(types), some_of(keys_of(file.other_types)));
  }
  if (target.contig_of.empty()) {
    fail(ErrorKind::not_found,
         "{}: its genes are on {}, but the contigs of {} are {}.\n  To match them, give --annotation-aliases a file "
         "with the two names of a sequence on each line.",
         name, some_of(sequences_with_genes(file)), target.sample, some_of(keys_of(target.contigs)));
  }
  const std::string& contig = target.contig_of.begin()->second;
  fail(ErrorKind::not_found, "{}: no gene lies within the archive, which has {}:{}-{} of {}; check the assembly", name,
       contig, target.contigs.at(contig).front().start, contig_end(target, contig), target.sample);
}

void report(const std::string& name, const source::Gff3& file, const Target& target, Placement& placed,
            Progress& progress) {
  const auto say = [&](size_t count, std::string_view verb, const std::string& rest) {
    if (count != 0) progress.note(text("{}: {} {} {} {}", name, verb, count, count == 1 ? "gene" : "genes", rest));
  };
  Names renamed;
  Names longer;
  for (const auto& [given, contig] : target.contig_of) {
    if (given != contig) renamed.push_back(text("{}' as '{}", given, contig));
    const u64 length = sequence_of(file, given).length;
    if (length != 0 && length < contig_end(target, contig)) longer.push_back(contig);
  }
  say(placed.kept, "indexed", text("on {}{}{}", target.sample, renamed.empty() ? "" : ", reading ", some_of(renamed)));
  say(placed.clipped.size(), "clipped", "to what the archive covers: " + some_of(placed.clipped));
  say(placed.outside.size(), "skipped", "not within the archive's coordinates: " + some_of(placed.outside));
  const size_t unmatched = placed.unmatched.size();
  sort_unique(placed.unmatched);
  say(unmatched, "skipped",
      text("on {}, which {} lacks (--annotation-aliases matches other names)", some_of(placed.unmatched),
           target.sample));
  say(file.unnamed, "skipped", "with no ID and no Name");
  u64 other_rows = 0;
  for (const auto& entry : file.other_types) other_rows += entry.second;
  if (other_rows != 0) {
    progress.note(text("{}: left out {} {} of other types: {}", name, other_rows, other_rows == 1 ? "row" : "rows",
                       some_of(keys_of(file.other_types))));
  }
  if (!longer.empty()) {
    progress.note(text("{}: {} is longer in the graph than the file says; check that both are of one assembly", name,
                       some_of(longer)));
  }
}

// While a graph is encoded, a `corrupt` error is taken to mean that the graph is damaged.
std::pair<source::ContigAliases, source::Gff3> read_files(const AnnotationOptions& given, const Names& types) {
  try {
    return {given.aliases.empty() ? source::ContigAliases() : source::read_contig_aliases(given.aliases),
            source::read_gff3(given.file, types)};
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::corrupt) throw;
    fail(ErrorKind::unsupported, "{}", error.what());
  }
}

}  // namespace

std::optional<format::GeneSet> read_annotations(const Options& options, std::span<const PathInfo> references,
                                                Progress& progress) {
  const AnnotationOptions& given = options.annotations;
  if (given.file.empty()) return std::nullopt;
  const std::string name = given.file.string();
  if (references.empty()) fail(ErrorKind::usage, "{}: genes need a reference path, and the graph has none", name);
  const Names types = given.feature_types.empty() ? Names{"gene", "ncRNA_gene", "pseudogene"} : given.feature_types;
  const auto [table, file] = read_files(given, types);
  const std::vector<Target> targets = targets_of(references, file, table);
  const Target& target = choose_target(targets, file, given);
  Placement placed = place_genes(file, target, options.format != 1);
  if (placed.kept == 0) fail_without_genes(name, file, target, types);
  report(name, file, target, placed, progress);
  format::GeneSet genes{given.file.filename().string(), file.sha256, std::move(placed.records)};
  format::sort_gene_records(genes.records);
  return genes;
}

std::vector<format2::Section> write_gene_sections(const format::GeneSet& genes, format::BlobSink& sink) {
  const format::Locator names = sink.put(format::write_gene_names(genes, sink), format::Codec::zstd3);
  const format::Locator positions =
      sink.put(format::write_gene_positions(format::distinct_genes(genes.records), sink), format::Codec::zstd3);
  return {{std::string(format::kGeneNamesType), names}, {std::string(format::kGenePositionsType), positions}};
}

}  // namespace pngr::encoder
