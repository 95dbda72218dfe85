#include "check/format2_sections.h"

#include "format/metadata.h"
#include "format/summary.h"
#include "reader/blobs.h"
#include "reader/gene_search.h"

namespace pngr::check {
namespace {

std::vector<ByteRange> check_summaries(reader::Format2Reader& archive, const format::SummaryIndex& index) {
  const std::vector<format2::Reference>& references = archive.root().references;
  std::vector<reader::Want> wants;
  wants.reserve(index.series.size());
  for (const format::SummarySeries& series : index.series) wants.push_back(reader::page_want(series.page));
  archive.session().prefetch(wants);
  std::vector<ByteRange> pages;
  for (const format::SummarySeries& series : index.series) {
    if (series.track >= references.size() ||
        series.bins_over(references[series.track].info.interval()) != Interval{0, series.bin_count}) {
      corrupt("the bins of track {} do not fit a reference", series.track);
    }
    std::ignore = reader::load_page<format::SummaryPage>(
        archive.session(), series.page, "a summary page",
        [&](Bytes content) { return format::decode_summary_page(content, series); });
    pages.push_back(series.page.range);
  }
  return pages;
}

}  // namespace

std::optional<std::vector<ByteRange>> check_section(reader::Format2Reader& archive, const format2::Section& section) {
  reader::Session& session = archive.session();
  const ByteRange data{archive.root().data_offset, archive.root().data_size};
  format::Locator locator = section.descriptor;
  locator.range.offset += data.offset;
  Buffer scratch;
  const Bytes descriptor = reader::open_blob_within(session.bytes(reader::page_want(locator)), locator,
                                                    session.limits().page_bytes, scratch);
  std::vector<ByteRange> pages;
  if (section.type == format::kMetadataType) {
    std::ignore = format::decode_metadata(descriptor);
  } else if (section.type == format::kSummaryType) {
    pages = check_summaries(archive, format::decode_summary_index(descriptor, data, data.offset));
  } else if (section.type == format::kGeneNamesType) {
    const format::GeneNames names = format::decode_gene_names(descriptor, data, data.offset);
    for (const format::GeneFence& fence : names.fences) pages.push_back(fence.leaf.range);
    std::ignore = reader::GeneSearch(session).read_all();  // the pages of both gene sections
  } else if (section.type == format::kGenePositionsType && archive.root().section(format::kGeneNamesType) != nullptr) {
    const format::GenePositions positions = format::decode_gene_positions(descriptor, data, data.offset);
    for (const format::GenePageRef& ref : positions.pages) pages.push_back(ref.page.range);
  } else {
    return std::nullopt;
  }
  return pages;
}

}  // namespace pngr::check
