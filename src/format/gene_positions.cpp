#include "format/gene_positions.h"

#include "base/bytes.h"
#include "base/fail.h"
#include "format/locator.h"

namespace pngr::format {
namespace {

constexpr std::string_view kDescriptorMagic = "PNGGPX01";
constexpr std::string_view kPageMagic = "PNGGPP01";
constexpr u32 kPageGenes = 256;
constexpr size_t kLeastRefBytes = 68;

std::span<const Gene> next_page(std::span<const Gene> rest) {
  const auto most = rest.first(std::min<size_t>(rest.size(), kPageGenes));
  return {most.begin(), std::ranges::find_if(most, [&](const Gene& gene) {
            return gene.contig != rest[0].contig || gene.sample != rest[0].sample;
          })};
}

Interval extent(std::span<const Gene> genes) {
  Interval bases = genes.front().bases;
  for (const Gene& gene : genes) bases.end = std::max(bases.end, gene.bases.end);
  return bases;
}

Locator put_page(std::span<const Gene> genes, BlobSink& sink) {
  ByteWriter out;
  write_tag(out, kPageMagic);
  out.varint(genes.size());
  u64 start = 0;
  for (const Gene& gene : genes) {
    out.varint(gene.bases.start - start);
    out.varint(gene.bases.length());
    out.byte(static_cast<u8>(gene.strand));
    for (const std::string* field : {&gene.id, &gene.name, &gene.type}) out.short_text(*field);
    start = gene.bases.start;
  }
  return sink.put(out.bytes(), Codec::zstd3);
}

}  // namespace

size_t GenePositions::memory() const noexcept {
  size_t total = heap_bytes(pages);
  for (const GenePageRef& ref : pages) total += heap_bytes(ref.sample, ref.contig);
  return total;
}

size_t GenePage::memory() const noexcept {
  size_t total = heap_bytes(genes);
  for (const Gene& gene : genes) total += gene.memory();
  return total;
}

std::vector<Gene> distinct_genes(std::span<const GeneRecord> records) {
  std::vector<Gene> genes;
  genes.reserve(records.size());
  for (const GeneRecord& record : records) genes.push_back(record.gene);
  sort_unique(genes);
  return genes;
}

Buffer write_gene_positions(std::span<const Gene> genes, BlobSink& sink) {
  ByteWriter refs;
  u64 page_count = 0;
  for (std::span<const Gene> rest = genes; !rest.empty(); ++page_count) {
    const auto page = next_page(rest);
    const Interval bases = extent(page);
    refs.short_text(page[0].sample);
    refs.short_text(page[0].contig);
    refs.word64(bases.start);
    refs.word64(bases.end);
    write_locator(refs, put_page(page, sink));
    rest = rest.subspan(page.size());
  }
  ByteWriter out;
  write_tag(out, kDescriptorMagic);
  out.varint(page_count);
  out.raw(refs.bytes());
  return out.release();
}

GenePositions decode_gene_positions(Bytes descriptor, ByteRange pages, u64 base) {
  ByteReader in(descriptor);
  read_tag(in, kDescriptorMagic);
  GenePositions positions;
  positions.pages.resize(in.fitting(in.varint(), kLeastRefBytes));
  for (GenePageRef& ref : positions.pages) {
    ref.sample = in.short_text();
    ref.contig = in.short_text();
    ref.bases = {in.word64(), in.word64()};
    ref.page = read_locator(in, pages, base);
  }
  in.expect_end();
  expect_distinct_pages(positions.pages, &GenePageRef::page);
  return positions;
}

GenePage decode_gene_page(Bytes content, const GenePageRef& ref) {
  ByteReader in(content);
  read_tag(in, kPageMagic);
  GenePage page{std::vector<Gene>(in.varint32(kPageGenes), {.sample = ref.sample, .contig = ref.contig})};
  u64 start = 0;
  for (Gene& gene : page.genes) {
    start = checked_add(start, in.varint());
    gene.bases = {start, checked_add(start, in.varint())};
    gene.strand = static_cast<Strand>(in.byte());
    for (std::string* field : {&gene.id, &gene.name, &gene.type}) *field = in.short_text();
    check_gene(gene);
  }
  in.expect_end();
  if (page.genes.empty() || extent(page.genes) != ref.bases) corrupt("its genes are not where its descriptor says");
  return page;
}

}  // namespace pngr::format
