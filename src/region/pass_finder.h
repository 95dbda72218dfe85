// Finds a region's passes in a format 2 archive, holding only a few tiles at a time.
#pragma once
#include <memory>

#include "region/passes.h"

namespace pngr::region {

// The reader must outlive it.
class PassFinder {
 public:
  PassFinder(reader::Format2Reader& reader, Region region, PassOptions options);  // reads nothing
  PassFinder(PassFinder&&) noexcept;
  PassFinder& operator=(PassFinder&&) noexcept;
  ~PassFinder();

  // A step in the sense of session.h: if a read interrupts it, call it again, and it goes on where it was.
  [[nodiscard]] Passes finish();

 private:
  class Search;
  std::unique_ptr<Search> search_;
};

// Reads, in two rounds, the tiles of as many of these regions as the caches can keep, so that their searches share
// reads. Returns how many regions that is, counted from the first, and at least one.
[[nodiscard]] size_t prefetch_regions(reader::Format2Reader& reader, std::span<const Region> regions, u64 context);

}  // namespace pngr::region
