#include "format/genes.h"

#include <tuple>

#include "base/bytes.h"
#include "base/fail.h"
#include "base/trim.h"
#include "format/locator.h"

namespace pngr::format {
namespace {

constexpr std::string_view kDescriptorMagic = "PNGLOC01";
constexpr std::string_view kLeafMagic = "PNGLPG01";
constexpr size_t kLeafRecords = 256;
constexpr size_t kMostItems = 65'536;  // leaves, and records in a leaf
constexpr size_t kLeastFenceBytes = 74;
constexpr size_t kLeastRecordBytes = 87;

auto order(const GeneRecord& record) {
  return std::tie(record.key, record.gene.sample, record.gene.contig, record.gene.bases, record.gene.id);
}

bool before(const GeneRecord& left, const GeneRecord& right) { return order(left) < order(right); }

void write_record(ByteWriter& out, const GeneRecord& record) {
  const Gene& gene = record.gene;
  for (const std::string* field :
       {&record.key, &record.matched_name, &gene.name, &gene.id, &gene.type, &gene.sample, &gene.contig}) {
    write_text(out, *field);
  }
  out.word64(gene.bases.start);
  out.word64(gene.bases.end);
  out.byte(static_cast<u8>(gene.strand));
  out.zeros(7);
}

GeneRecord read_record(ByteReader& in) {
  GeneRecord record;
  Gene& gene = record.gene;
  for (std::string* field :
       {&record.key, &record.matched_name, &gene.name, &gene.id, &gene.type, &gene.sample, &gene.contig}) {
    *field = read_text(in);
  }
  gene.bases = {in.word64(), in.word64()};
  gene.strand = static_cast<Strand>(in.byte());
  in.expect_zeros(7);
  check_gene(gene);
  if (record.key.empty() || record.key != gene_key(record.matched_name)) corrupt("a gene's key is not its name");
  return record;
}

// The first records of `rest` that make one leaf.
std::span<const GeneRecord> next_leaf(std::span<const GeneRecord> rest) {
  size_t count = std::min(rest.size(), kLeafRecords);
  while (count < rest.size() && rest[count].key == rest[count - 1].key) ++count;
  if (count > kMostItems) {
    fail(ErrorKind::limit, "about {} features are named '{}', and the gene index holds {} of one name; {}", count,
         rest[count - 1].matched_name, kMostItems, "index fewer feature types");
  }
  return rest.first(count);
}

Locator put_leaf(std::span<const GeneRecord> records, BlobSink& sink) {
  ByteWriter out;
  write_tag(out, kLeafMagic);
  out.word32(static_cast<u32>(records.size()));
  for (const GeneRecord& record : records) write_record(out, record);
  return sink.put(out.bytes(), Codec::zstd3);
}

}  // namespace

std::string gene_key(std::string_view name) { return lower_case(trimmed(name)); }

void check_gene(const Gene& gene) {
  for (const std::string* field : {&gene.name, &gene.id, &gene.type, &gene.sample, &gene.contig}) {
    if (field->empty()) corrupt("a gene has an empty name");
  }
  if (gene.bases.empty()) corrupt("a gene has no bases");
  if (gene.strand > Strand::reverse) corrupt("a gene has an unknown strand");
}

std::span<const GeneFence> GeneNames::find(std::string_view key, bool prefix) const {
  const auto first = std::ranges::partition_point(fences, [&](const GeneFence& fence) { return fence.last_key < key; });
  const auto end = std::partition_point(first, fences.end(), [&](const GeneFence& fence) {
    return fence.first_key <= key || (prefix && fence.first_key.starts_with(key));
  });
  return {first, end};
}

size_t GeneNames::memory() const noexcept {
  size_t total = heap_bytes(file_name, fences);
  for (const GeneFence& fence : fences) total += heap_bytes(fence.first_key, fence.last_key);
  return total;
}

size_t GeneLeaf::memory() const noexcept {
  size_t total = heap_bytes(records);
  for (const GeneRecord& record : records) total += heap_bytes(record.key, record.matched_name) + record.gene.memory();
  return total;
}

void sort_gene_records(std::vector<GeneRecord>& records) {
  std::stable_sort(records.begin(), records.end(), before);
  records.erase(std::unique(records.begin(), records.end()), records.end());
}

Buffer write_gene_names(const GeneSet& genes, BlobSink& sink) {
  ByteWriter fences;
  u32 leaf_count = 0;
  for (std::span<const GeneRecord> rest = genes.records; !rest.empty();) {
    if (++leaf_count > kMostItems) {
      fail(ErrorKind::limit, "{} gene names are more than the index holds; index fewer feature types",
           genes.records.size());
    }
    const auto records = next_leaf(rest);
    write_text(fences, records.front().key);
    write_text(fences, records.back().key);
    fences.word64(records.size());
    write_locator(fences, put_leaf(records, sink));
    rest = rest.subspan(records.size());
  }
  ByteWriter out;
  write_tag(out, kDescriptorMagic);
  out.word32(leaf_count);
  out.word64(genes.records.size());
  out.raw(genes.sha256);
  write_text(out, genes.file_name);
  out.raw(fences.bytes());
  return out.release();
}

GeneNames decode_gene_names(Bytes descriptor, ByteRange pages, u64 base) {
  ByteReader in(descriptor);
  read_tag(in, kDescriptorMagic);
  const u32 leaf_count = in.word32();
  if (leaf_count > kMostItems) corrupt("it has {} leaves, and the format allows {}", leaf_count, kMostItems);
  GeneNames names;
  names.record_count = in.word64();
  names.sha256 = in.array<32>();
  names.file_name = read_text(in);
  names.fences.reserve(in.fitting(leaf_count, kLeastFenceBytes));
  u64 total = 0;
  for (u32 leaf = 0; leaf < leaf_count; ++leaf) {
    GeneFence fence{std::string(read_text(in)), std::string(read_text(in)), in.word64(), read_locator(in, pages, base)};
    if (fence.count == 0 || fence.count > kMostItems) corrupt("leaf {} has {} records", leaf, fence.count);
    const std::string_view previous = leaf == 0 ? std::string_view() : names.fences.back().last_key;
    if (fence.first_key <= previous || fence.last_key < fence.first_key) corrupt("its keys do not ascend");
    total += fence.count;
    names.fences.push_back(std::move(fence));
  }
  in.expect_end();
  expect_distinct_pages(names.fences, &GeneFence::leaf);
  if (total != names.record_count) corrupt("its leaves have {} records, not {}", total, names.record_count);
  return names;
}

GeneLeaf decode_gene_leaf(Bytes content, const GeneFence& fence) {
  ByteReader in(content);
  read_tag(in, kLeafMagic);
  const u32 count = in.word32();
  if (count != fence.count) corrupt("it has {} records, but its descriptor says {}", count, fence.count);
  GeneLeaf leaf;
  leaf.records.reserve(in.fitting(count, kLeastRecordBytes));
  for (u32 i = 0; i < count; ++i) leaf.records.push_back(read_record(in));
  in.expect_end();
  if (!std::ranges::is_sorted(leaf.records, before)) corrupt("its records do not ascend");
  if (leaf.records.front().key != fence.first_key || leaf.records.back().key != fence.last_key) {
    corrupt("its keys are not those that its descriptor gives");
  }
  return leaf;
}

}  // namespace pngr::format
