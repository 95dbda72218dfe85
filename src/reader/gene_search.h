// Finds genes in an archive of either format, reading only the pages that can hold them.
#pragma once
#include <optional>

#include "format/gene_positions.h"
#include "reader/session.h"

namespace pngr::reader {

struct GeneQuery {
  std::string name;  // an id, a name or an alias; letter case does not count
  bool prefix = false;
  std::optional<std::string> sample;
  std::optional<std::string> contig;
  size_t limit = 50;
};

struct GeneHits {
  std::vector<format::GeneRecord> records;  // by key, then by position; a gene comes once for each name that matches
  bool truncated = false;                   // the limit cut the list
  size_t pages_avoided = 0;                 // that may hold more matches, and were not read because of the limit
};

// Lives as long as one query, on one thread. With the root at hand, each method takes at most one round for a
// descriptor and one for its pages. An archive without genes answers as an empty index does.
class GeneSearch {
 public:
  explicit GeneSearch(Session& session);

  [[nodiscard]] bool has_genes() const noexcept { return names_.has_value(); }
  // The annotation file's name and digest, and the number of records.
  [[nodiscard]] std::shared_ptr<const format::GeneNames> names();

  [[nodiscard]] GeneHits search(const GeneQuery& query);
  // The distinct genes that `name` means as a region, by position. A gene's own name or id beats another's alias.
  [[nodiscard]] std::vector<format::Gene> named(std::string_view name);
  // The genes that overlap `bases`, by position. Format 1 has no index for this, so it reads every leaf once.
  [[nodiscard]] std::vector<format::Gene> overlapping(std::string_view sample, std::string_view contig, Interval bases);
  // Every record, for writing another archive. Checks every page of both indexes, and that the two agree.
  [[nodiscard]] format::GeneSet read_all();

 private:
  template <class Entries, class Page>
  void prefetch(const Entries& entries, const Page& page);
  [[nodiscard]] std::shared_ptr<const format::GeneLeaf> leaf(const format::GeneFence& fence);
  // These two give the wanted genes by position. `wanted` also takes a page reference, which has the same fields.
  template <class Wanted>
  [[nodiscard]] std::vector<format::Gene> from_positions(const Wanted& wanted);
  template <class Wanted>
  [[nodiscard]] std::vector<format::Gene> from_names(const Wanted& wanted);

  Session* session_;
  u64 base_ = 0;     // what stored offsets count from
  ByteRange pages_;  // where they may point
  std::optional<format::Locator> names_;
  std::optional<format::Locator> positions_;
};

}  // namespace pngr::reader
