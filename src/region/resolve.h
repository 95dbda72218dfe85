// Looks up the name in a typed region, in an archive of either format.
#pragma once
#include <map>
#include <memory>

#include "region/region.h"
#include "region/typed_region.h"

namespace pngr::region {

class Catalog;

// Lives as long as its session, on one thread. It remembers names, so thousands of regions are cheap.
class Resolver {
 public:
  explicit Resolver(reader::Session& session);  // one round, for the root
  Resolver(const Resolver&) = delete;
  Resolver& operator=(const Resolver&) = delete;
  ~Resolver();

  // No round for a listed reference, one for another path, two or three for a gene. A name that is unknown, and a range
  // that no path covers, are `not_found` errors; an ambiguous name and an empty range are `usage` errors.
  [[nodiscard]] Region resolve(const TypedRegion& typed);
  [[nodiscard]] Region resolve(std::string_view typed) { return resolve(parse_region(typed)); }
  // The same, but a range that no path covers is no error: it is one of many, and the others are still wanted.
  [[nodiscard]] Region resolve_even_uncovered(const TypedRegion& typed);
  [[nodiscard]] std::vector<Region> resolve_even_uncovered(std::span<const std::string> typed);
  // The fragments of the path `name`, by start, with the same errors.
  [[nodiscard]] const Fragments& fragments(const std::string& name);

 private:
  [[nodiscard]] const Fragments& find(const std::string& name);
  [[nodiscard]] const Fragments& find_anywhere(const std::string& name);
  [[nodiscard]] std::optional<Region> gene(const std::string& name);
  [[noreturn]] void unknown(const std::string& name, bool may_be_gene);

  reader::Session* session_;
  std::unique_ptr<Catalog> catalog_;
  std::map<std::string, Fragments> found_;
};

// A `not_found` error if no path covers any base of these regions, of which there is at least one.
void expect_any_covered(std::span<const Region> regions);

// `names` as `PassOptions::samples` needs them, whatever their letter case. An unknown one is a `not_found` error.
// One round, for the catalog.
[[nodiscard]] std::vector<std::string> resolve_samples(reader::Format2Reader& reader, std::vector<std::string> names);

}  // namespace pngr::region
