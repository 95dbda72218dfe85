// What stands behind the public Archive and Region.
#pragma once
#include <mutex>

#include "pngr/archive.h"
#include "reader/store.h"
#include "region/passes.h"

namespace pngr {

struct Archive::State {
  std::string location;
  OpenSettings settings;
  std::unique_ptr<reader::Store> store;
  unsigned format = 0;

  // Runs `work(session)` as one query.
  template <class Work>
  decltype(auto) read(const Work& work) const {
    reader::Session session(*store, settings.poll);
    return store->naming_errors([&] { return work(session); });
  }
  void note(std::string_view sentence) const;
  void expect_whole_haplotypes() const;
  // Where `path` is empty, the text goes to `write`.
  void write_text(std::vector<region::Region> regions, const QuerySettings& query, const TextSettings& text,
                  const std::string& path, const WriteText& write) const;
};

struct Region::State {
  std::shared_ptr<const Archive::State> archive;
  region::Region region;
  QuerySettings settings;
  Location location;
  region::Passes found;
  std::vector<Haplotype> haplotypes;

  // Spelling all rows costs little more than spelling one, so a region of modest size does that once.
  std::mutex mutex;
  std::shared_ptr<const std::vector<std::string>> sequences;
};

namespace api {

[[nodiscard]] Haplotype haplotype_at(const PathInfo& path, std::string name, Interval bases, bool reverse);

}  // namespace api
}  // namespace pngr
