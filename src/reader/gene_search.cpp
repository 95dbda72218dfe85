#include "reader/gene_search.h"

#include "reader/blobs.h"
#include "reader/sections.h"

namespace pngr::reader {

using format::Gene;
using format::GeneFence;
using format::GeneRecord;

namespace {

constexpr std::string_view kWhat = "the gene index";

bool matches(const GeneRecord& record, std::string_view key, const GeneQuery& query) {
  return (query.prefix ? record.key.starts_with(key) : record.key == key) &&
         (!query.sample || record.gene.sample == *query.sample) &&
         (!query.contig || record.gene.contig == *query.contig);
}

// The leaves that should hold more than `wanted` matches. The first may hold only one.
std::span<const GeneFence> next_batch(std::span<const GeneFence> fences, size_t wanted) {
  size_t count = 1;
  for (u64 records = 0; count < fences.size() && records < wanted; ++count) records += fences[count].count;
  return fences.first(count);
}

}  // namespace

GeneSearch::GeneSearch(Session& session) : session_(&session) {
  const Sections sections(session);
  base_ = sections.base;
  pages_ = sections.pages;
  names_ = sections.descriptor(format::kGeneNamesType);
  positions_ = sections.descriptor(format::kGenePositionsType);
}

template <class Entries, class Page>
void GeneSearch::prefetch(const Entries& entries, const Page& page) {
  std::vector<Want> wants;
  wants.reserve(entries.size());
  for (const auto& entry : entries) wants.push_back(page_want(entry.*page));
  session_->prefetch(wants);
}

std::shared_ptr<const format::GeneNames> GeneSearch::names() {
  if (!names_) return std::make_shared<const format::GeneNames>();
  return load_page<format::GeneNames>(*session_, *names_, kWhat,
                                      [&](Bytes bytes) { return format::decode_gene_names(bytes, pages_, base_); });
}

std::shared_ptr<const format::GeneLeaf> GeneSearch::leaf(const GeneFence& fence) {
  return load_page<format::GeneLeaf>(*session_, fence.leaf, kWhat,
                                     [&](Bytes bytes) { return format::decode_gene_leaf(bytes, fence); });
}

GeneHits GeneSearch::search(const GeneQuery& query) {
  const std::string key = format::gene_key(query.name);
  if (key.empty() && !query.prefix) return {};
  const auto index = names();
  GeneHits hits;
  for (auto fences = index->find(key, query.prefix); !fences.empty();) {
    const auto batch = next_batch(fences, query.limit - hits.records.size());
    fences = fences.subspan(batch.size());
    prefetch(batch, &GeneFence::leaf);
    for (const GeneFence& fence : batch) {
      const auto page = leaf(fence);
      for (const GeneRecord& record : page->records) {
        if (!matches(record, key, query)) continue;
        hits.truncated = hits.records.size() == query.limit;
        if (hits.truncated) {
          hits.pages_avoided = fences.size();
          return hits;
        }
        hits.records.push_back(record);
      }
    }
  }
  return hits;
}

std::vector<Gene> GeneSearch::named(std::string_view name) {
  std::vector<GeneRecord> records = search({.name = std::string(name), .limit = SIZE_MAX}).records;
  const auto is_alias = [](const GeneRecord& record) {
    return record.matched_name != record.gene.name && record.matched_name != record.gene.id;
  };
  if (!std::ranges::all_of(records, is_alias)) std::erase_if(records, is_alias);
  return format::distinct_genes(records);
}

template <class Wanted>
std::vector<Gene> GeneSearch::from_positions(const Wanted& wanted) {
  const auto index = load_page<format::GenePositions>(*session_, positions_.value(), kWhat, [&](Bytes bytes) {
    return format::decode_gene_positions(bytes, pages_, base_);
  });
  std::vector<format::GenePageRef> refs;
  std::ranges::copy_if(index->pages, std::back_inserter(refs), wanted);
  prefetch(refs, &format::GenePageRef::page);
  std::vector<Gene> genes;
  for (const format::GenePageRef& ref : refs) {
    const auto page = load_page<format::GenePage>(*session_, ref.page, kWhat,
                                                  [&](Bytes bytes) { return format::decode_gene_page(bytes, ref); });
    std::ranges::copy_if(page->genes, std::back_inserter(genes), wanted);
  }
  return genes;
}

// Caches each gene once, under its own name, which takes a fraction of the memory of the leaves.
template <class Wanted>
std::vector<Gene> GeneSearch::from_names(const Wanted& wanted) {
  const auto index = names();
  prefetch(index->fences, &GeneFence::leaf);
  std::vector<Gene> genes;
  for (const GeneFence& fence : index->fences) {
    const auto page = load_page<format::GenePage>(*session_, fence.leaf, kWhat, [&](Bytes bytes) {
      std::vector<GeneRecord> records = format::decode_gene_leaf(bytes, fence).records;
      std::erase_if(records, [](const GeneRecord& record) { return record.matched_name != record.gene.name; });
      return format::GenePage{format::distinct_genes(records)};
    });
    std::ranges::copy_if(page->genes, std::back_inserter(genes), wanted);
  }
  sort_unique(genes);
  return genes;
}

std::vector<Gene> GeneSearch::overlapping(std::string_view sample, std::string_view contig, Interval bases) {
  const auto wanted = [&](const auto& item) {
    return item.bases.overlaps(bases) && item.contig == contig && item.sample == sample;
  };
  return positions_ ? from_positions(wanted) : from_names(wanted);
}

format::GeneSet GeneSearch::read_all() {
  const auto index = names();
  format::GeneSet genes{index->file_name, index->sha256};
  prefetch(index->fences, &GeneFence::leaf);
  for (const GeneFence& fence : index->fences) {
    const auto page = leaf(fence);
    genes.records.insert(genes.records.end(), page->records.begin(), page->records.end());
  }
  if (positions_ && from_positions([](const auto&) { return true; }) != format::distinct_genes(genes.records)) {
    corrupt("its two gene indexes list different genes");
  }
  return genes;
}

}  // namespace pngr::reader
