// What an archive says about itself.
#include "reader/archive_format.h"
#include "reader/archive_info.h"
#include "reader/format1_paths.h"
#include "reader/gene_search.h"
#include "reader/sections.h"
#include "reader/summaries.h"
#include "wasm/regions.h"

namespace pngr::wasm {
namespace {

void write_listed(JsonWriter& json, const PathInfo& path, Interval bases) {
  write_reference(json.begin_object(), path, bases);
  json.end_object();
}

// Reads only the root, so that the first query still takes three rounds in all.
void open(Call& call, const Arguments& arguments, Reply& reply) {
  const unsigned version = reader::archive_format(call.session());
  JsonWriter& json = reply.json().field("formatVersion", version).key("references").begin_array();
  bool has_paths = true;
  if (version == 1) {
    const reader::Format1Reader reader(call.session());
    for (const format1::Manifest& manifest : reader.root().manifests) {
      write_listed(json, {manifest.sample, kNoHaplotype, manifest.contig}, manifest.bases);
    }
    has_paths = reader::Format1Paths::present(reader.root());
  } else {
    const reader::Format2Reader reader(call.session());
    const format2::Root& root = reader.root();
    for (const bool first_sample : {true, false}) {
      for (const auto& [id, path, first_page] : root.references) {
        const bool is_first = !root.reference_samples.empty() && path.sample == root.reference_samples[0];
        if (is_first == first_sample) write_listed(json, path, path.interval());
      }
    }
  }
  json.end_array().key("capabilities").begin_object();
  json.field("namedLoci", reader::GeneSearch(call.session()).has_genes());
  const bool has_summaries = reader::Sections(call.session()).descriptor(format::kSummaryType).has_value();
  json.field("multiscaleSummaries", has_summaries).field("pathMembership", has_paths).end_object();
  write_trace(call, arguments, reply);
}

void write_provenance(Reply& reply, const format::Metadata& metadata, unsigned version) {
  JsonWriter& json = reply.json().key("provenance").begin_object();
  reply.bigint("sourceGbzBytes", metadata.source_bytes);
  json.field("sourceGbzSha256", hex(metadata.source_sha256)).field("regionalWindowSize", metadata.window_size);
  json.field("constructionContext", version == 1 ? format1::kMaxContext : 0);
  json.field("payloadCodec", format::codec_name(metadata.codec)).field("haplotypeSemantics", format1::kSemanticsName);
  const auto given = [&](std::string_view name, const std::string& value) {
    if (!value.empty()) json.field(name, value);
  };
  given("encoderPackageVersion", metadata.encoder_version);
  given("formatImplementation", metadata.implementation);
  given("referenceSample", metadata.reference_sample);
  given("referenceAssembly", metadata.reference_assembly);
  given("datasetTitle", metadata.title);
  given("datasetDescription", metadata.description);
  given("sourceUri", metadata.source_uri);
  given("annotationFilename", metadata.annotation_file);
  given("annotationSha256", metadata.annotation_file.empty() ? "" : hex(metadata.annotation_sha256));
  given("annotationRelease", metadata.annotation_release);
  given("annotationAssembly", metadata.annotation_assembly);
  json.end_object();
}

void write_summary_levels(JsonWriter& json, const format::SummaryIndex& index) {
  json.key("summaries").begin_object().field("baseBinSpan", index.base_span).key("levelsByManifest").begin_array();
  for (u32 track = 0; !index.levels(track).empty(); ++track) json.value(index.levels(track).size());
  json.end_array().end_object();
}

void info(Call& call, const Arguments& /*arguments*/, Reply& reply) {
  const reader::ArchiveInfo info = reader::archive_info(call.session());
  JsonWriter& json = reply.json().field("extensions", info.sections);
  reply.bigint("archiveBytes", info.bytes == reader::kUnknownSize ? 0 : info.bytes);
  if (const std::string etag = store().origin().version; etag.starts_with('"'))
    json.field("strongRemoteIdentity", etag);
  const std::string_view genes = info.gene_names == 0U ? "present-empty" : "present-populated";
  json.key("namedLoci").begin_object().field("state", info.gene_names ? genes : "absent");
  reply.bigint("recordCount", info.gene_names.value_or(0));
  json.end_object().key("pathMembership").begin_object().field("state", info.paths ? "present" : "absent");
  reply.bigint("pathCount", info.paths.value_or(0));
  json.end_object();
  if (info.has_summaries) write_summary_levels(json, reader::Summaries(call.session()).index());
  if (info.metadata) write_provenance(reply, *info.metadata, info.format);
}

void path_catalog_info(Call& call, const Arguments& /*arguments*/, Reply& reply) {
  JsonWriter& json = reply.json();
  format1::MembershipTotals totals;
  if (reader::archive_format(call.session()) == 1) {
    reader::Format1Reader reader(call.session());
    const reader::Format1Paths paths(reader);
    const format1::MembershipIndex& index = paths.index();
    reply.bigint("pathCount", index.path_count);
    json.field("recordsPerPage", index.page_paths).field("pageCount", index.catalog.size());
    json.field("identitySource", identity_source_name(index.identity_source));
    json.field("identitySourceSha256", hex(index.source_sha256));
    totals = index.totals;
  } else {
    const reader::Format2Reader reader(call.session());
    const std::optional<format::Metadata> metadata = reader::archive_info(call.session()).metadata;
    reply.bigint("pathCount", reader.root().path_count);
    json.field("recordsPerPage", reader.root().catalog.unit).field("pageCount", reader.root().catalog.size());
    json.field("identitySource", "tile-pieces")
        .field("identitySourceSha256", metadata ? hex(metadata->source_sha256) : "");
  }
  reply.bigint("membershipGroupCount", totals.groups);
  reply.bigint("membershipOccurrenceTotal", totals.weight);
  reply.bigint("membershipGroupUniquePathCountSum", totals.paths);
  json.key("codecDistribution").begin_object();
  reply.bigint("deltaGroups", totals.by_codec[0]);
  reply.bigint("runGroups", totals.by_codec[1]);
  json.end_object();
}

const Operation kOpen("open", open);
const Operation kInfo("info", info);
const Operation kPathCatalogInfo("pathCatalogInfo", path_catalog_info);

}  // namespace
}  // namespace pngr::wasm
