#include "reader/archive_info.h"

#include <set>

#include "format/summary.h"
#include "reader/archive_format.h"
#include "reader/blobs.h"
#include "reader/format1_paths.h"
#include "reader/format2_reader.h"
#include "reader/gene_search.h"
#include "reader/sections.h"
#include "reader/store.h"

namespace pngr::reader {
namespace {

// Fetches the descriptors that the description needs in one round, and reads the metadata among them.
void add_sections(Session& session, ArchiveInfo& info) {
  const Sections sections(session);
  std::vector<Want> wants;
  for (const auto& [type, descriptor] : sections.all) {
    info.sections.push_back(type);
    if (type == format::kSummaryType) info.has_summaries = true;
    if (type == format::kMetadataType || type == format::kGeneNamesType || type == format1::kMembershipType) {
      wants.push_back(page_want(descriptor));
    }
  }
  session.prefetch(wants);
  if (const std::optional<format::Locator> descriptor = sections.descriptor(format::kMetadataType)) {
    info.metadata = *load_page<format::Metadata>(session, *descriptor, "the metadata", format::decode_metadata);
  }
}

void describe_format1(Session& session, ArchiveInfo& info) {
  Format1Reader reader(session);
  const format1::Root& root = reader.root();
  info.tiles = root.header.entry_count;
  std::set<std::string_view> samples;
  for (const format1::Manifest& manifest : root.manifests) {
    if (samples.insert(manifest.sample).second) info.reference_samples.push_back(manifest.sample);
    info.references.push_back({.sample = manifest.sample,
                               .haplotype = kNoHaplotype,
                               .contig = manifest.contig,
                               .start = manifest.bases.start,
                               .length = manifest.bases.length(),
                               .sense = PathSense::reference});
  }
  if (Format1Paths::present(root)) info.paths = Format1Paths(reader).index().path_count;
}

void describe_format2(Session& session, ArchiveInfo& info) {
  const Format2Reader reader(session);
  const format2::Root& root = reader.root();
  info.tiles = root.tile_count;
  info.nodes = root.node_count;
  info.bases = root.base_count;
  info.paths = root.path_count;
  info.reference_samples = root.reference_samples;
  for (const format2::Reference& reference : root.references) info.references.push_back(reference.info);
}

}  // namespace

ArchiveInfo archive_info(Session& session) {
  return session.store().naming_errors([&] {
    ArchiveInfo info{.format = archive_format(session), .bytes = session.file_size()};
    add_sections(session, info);
    (info.format == 1 ? describe_format1 : describe_format2)(session, info);
    if (GeneSearch genes(session); genes.has_genes()) info.gene_names = genes.names()->record_count;
    return info;
  });
}

}  // namespace pngr::reader
