// Genes by name and by position.
#include "reader/gene_search.h"
#include "wasm/regions.h"

namespace pngr::wasm {
namespace {

constexpr u64 kMostHits = 1000;

void write_gene(JsonWriter& json, const format::Gene& gene) {
  json.field("displayName", gene.name).field("stableId", gene.id).field("featureType", gene.type);
  json.field("strand", format::strand_name(gene.strand));
  write_reference_field(json, gene.sample, gene.contig, gene.bases);
}

void search_loci(Call& call, const Arguments& arguments, Reply& reply) {
  const std::string mode = arguments.optional_text("mode").value_or("exact");
  const u64 limit = arguments.optional_number("limit").value_or(reader::GeneQuery().limit);
  const std::string name = arguments.text("name");
  if (mode != "exact" && mode != "prefix") fail(ErrorKind::usage, "mode must be exact or prefix, not {}", mode);
  if (limit == 0 || limit > kMostHits) fail(ErrorKind::usage, "limit must be from 1 to {}, not {}", kMostHits, limit);
  if (format::gene_key(name).empty()) fail(ErrorKind::usage, "the name to search for is empty");

  reader::GeneSearch genes(call.session());
  const reader::GeneHits hits = genes.search({name, mode == "prefix", arguments.optional_text("sample"),
                                              arguments.optional_text("contig"), static_cast<size_t>(limit)});
  const auto index = genes.names();
  JsonWriter& json = reply.json();
  json.field("query", name).field("normalizedQuery", format::gene_key(name)).field("mode", mode);
  if (!index->file_name.empty())
    json.field("annotationName", index->file_name).field("annotationSha256", hex(index->sha256));
  reply.bigint("totalIndexedRecords", index->record_count);
  json.field("truncated", hits.truncated).field("pagesAvoidedByLimit", hits.pages_avoided);
  json.key("hits").begin_array();
  for (const format::GeneRecord& record : hits.records) {
    write_gene(json.begin_object().field("matchedName", record.matched_name), record.gene);
    json.end_object();
  }
  json.end_array();
  write_trace(call, arguments, reply);
}

void genes_in_region(Call& call, const Arguments& arguments, Reply& reply) {
  const region::Region region = read_region(call, arguments);
  const std::vector<format::Gene> genes =
      reader::GeneSearch(call.session()).overlapping(region.info().sample, region.info().contig, region.bases);
  JsonWriter& json = reply.json().key("genes").begin_array();
  for (const format::Gene& gene : genes) json.object([&] { write_gene(json, gene); });
  json.end_array();
  write_trace(call, arguments, reply);
}

const Operation kSearchLoci("searchLoci", search_loci);
const Operation kGenes("genes", genes_in_region);

}  // namespace
}  // namespace pngr::wasm
