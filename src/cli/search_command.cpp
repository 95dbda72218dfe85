#include <set>

#include "base/json_writer.h"
#include "cli/archive_options.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "cli/messages.h"
#include "io/text_output.h"
#include "output/names.h"
#include "reader/gene_search.h"

namespace pngr::cli {
namespace {

struct Options {
  std::string archive;
  reader::GeneQuery query{.limit = SIZE_MAX};
  bool json = false;
  io::Path output;
  driver::OpenOptions open;
};

std::string as_bed(const reader::GeneHits& hits) {
  std::string out;
  std::set<format::Gene> seen;
  for (const format::GeneRecord& record : hits.records) {
    const format::Gene& gene = record.gene;
    if (!seen.insert(gene).second) continue;
    out += text("{}\t{}\t{}\t{}\n", output::first_cell(gene.contig), gene.bases.start, gene.bases.end,
                output::table_cell(gene.name));
  }
  return out;
}

std::string as_json(const reader::GeneHits& hits) {
  return json_object(JsonWriter::Layout::indented, [&](JsonWriter& json) {
    json.field("truncated", hits.truncated).key("hits").begin_array();
    for (const auto& [key, matched_name, gene] : hits.records) {
      json.begin_object().field("matched_name", matched_name).field("name", gene.name).field("id", gene.id);
      json.field("type", gene.type).field("sample", gene.sample).field("contig", gene.contig);
      json.field("start", gene.bases.start).field("end", gene.bases.end);
      json.field("strand", format::strand_name(gene.strand)).end_object();
    }
    json.end_array();
  });
}

reader::GeneHits find(reader::Store& store, reader::GeneQuery query) {
  reader::Session session(store);
  reader::GeneSearch genes(session);
  if (genes.names()->record_count == 0) {
    fail(ErrorKind::not_found, "{}: it has no genes; encode it with --annotations GENES.gff3", store.name());
  }
  query.prefix |= query.name.empty();
  reader::GeneHits hits = genes.search(query);
  if (!hits.records.empty()) return hits;
  if (query.prefix) fail(ErrorKind::not_found, "{}: no gene's name starts with '{}'", store.name(), query.name);
  query.prefix = true;
  query.limit = 5;
  std::string near;
  for (const format::GeneRecord& record : genes.search(query).records) near += ", " + record.matched_name;
  fail(ErrorKind::not_found, "{}: no gene is named '{}'{}", store.name(), query.name,
       near.empty() ? "; try the start of the name, with --prefix" : "; --prefix finds" + near.substr(1));
}

void run(const Options& options) {
  io::refuse_overwriting(options.output, options.archive, "the archive");
  const auto store = driver::open_archive(options.archive, options.open);
  const reader::GeneHits hits = store->naming_errors([&] { return find(*store, options.query); });
  io::write_text(options.output, options.json ? as_json(hits) : as_bed(hits));
  if (hits.truncated) print_message(text("more than {} names match; raise --limit for the rest", options.query.limit));
}

}  // namespace

void add_search(Command& pngr) {
  Command& command = pngr.command("search", "Find genes by name, id or alias");
  command
      .details("Prints BED: contig, start, end and name. Letter case does not count. The status is 1 if none is found.")
      .example("pngr search example.pngr MAPLE")
      .example("pngr search example.pngr birch --prefix");
  auto& options = command.state<Options>();
  command.add("ARCHIVE", options.archive, "A path or a URL").required();
  command.add("NAME", options.query.name, "A gene's name, id or alias; without one, all genes are listed");
  command.add("--prefix", options.query.prefix, "Find the names that start with NAME");
  command.add("--sample NAME", options.query.sample, "Only genes on this reference");
  command.add("--contig NAME", options.query.contig, "Only genes on this contig");
  command.add("--limit N", options.query.limit, "The most names to match").range(1).default_text.clear();
  command.add("--json", options.json, "Print every matching name with all its fields, as JSON");
  add_output(command, options.output);
  add_archive_options(command, options.open);
  command.run([&options] { run(options); });
}

}  // namespace pngr::cli
