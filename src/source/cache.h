// A source cache: a folder that keeps what every encode of one GBZ would work out again.
// Any number of encodes may read one at once; building or pruning it needs it alone.
#pragma once
#include <list>

#include "io/output_file.h"
#include "source/cache_manifest.h"
#include "source/gbz.h"

namespace pngr::source {

class SourceCache final : public SectionStore {
 public:
  // Checks every block of every entry, unless it is `trusted`. Errors name the folder and the remedy.
  SourceCache(const io::Path& folder, unsigned threads, Progress& progress, bool trusted = false);

  [[nodiscard]] const CacheManifest& manifest() const noexcept { return manifest_; }
  // Whether `gbz` has the size and time of the file that the cache was built from. Reads none of it.
  [[nodiscard]] bool has_version_of(const io::File& gbz) const;
  // An error unless the cache was built from exactly these bytes.
  void expect_source(const io::File& gbz, unsigned threads, Progress& progress) const;

  Bytes unpack(std::string_view name, Bytes packed, u64 size) override;
  [[nodiscard]] std::optional<Bytes> kept(std::string_view name) const override;
  [[nodiscard]] std::optional<Digest> source_sha256() const override { return manifest_.source_sha256; }

 private:
  io::Path folder_;
  io::File lock_;
  CacheManifest manifest_;
  std::map<std::string, io::MappedFile, std::less<>> files_;
};

// Open the GBZ with this as its store, `keep` what else is worth it, and `commit`. Until then an existing cache is
// untouched, and a folder that this made is removed again on failure.
class SourceCacheWriter final : public SectionStore {
 public:
  // The folder must be new or empty, or hold a cache; a finished cache is an error without `rebuild`.
  SourceCacheWriter(const io::Path& folder, bool rebuild, Progress& progress);
  ~SourceCacheWriter() override;

  Bytes unpack(std::string_view name, Bytes packed, u64 size) override;
  void keep(std::string_view name, Bytes bytes);
  CacheManifest commit(const Gbz& graph, unsigned threads);

 private:
  struct Entry {
    Entry(std::string_view entry_name, const io::Path& path) : name(entry_name), out(path, {.replace = true}) {}
    std::string name;
    io::OutputFile out;
    std::optional<io::MappedFile> mapped;
  };

  Entry& add(std::string_view name);

  io::Path folder_;
  bool made_folder_;
  io::File lock_;
  Progress* progress_;
  std::list<Entry> entries_;
};

// Removes a cache, finished or not, and no other file; the folder goes too if that empties it. Returns the bytes freed.
u64 prune_source_cache(const io::Path& folder);

}  // namespace pngr::source
