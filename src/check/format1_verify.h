// Compares a format 1 archive with the graph that it was made from. The source is read by a plain route, with no
// kernel. The first difference is a `corrupt` error.
#pragma once
#include <map>
#include <mutex>

#include "check/plain_tile.h"
#include "reader/format1_reader.h"

namespace pngr::check {

// One query that was found right, and what it cost the reader.
struct Measurement {
  Digest canonical_hash{};
  u64 canonical_bytes = 0;
  u64 tiles = 0;
  u64 nodes = 0;
  u64 directory_pages = 0;
  u64 index_bytes = 0;    // the header, the root, the extension table and those pages
  u64 payload_bytes = 0;  // as stored
  reader::Trace trace;
  double lookup_ms = 0;  // these three are all of the query, reading included
  double tiles_ms = 0;
  double merge_ms = 0;
  double total_ms = 0;  // with the comparison
};

struct Format1Compared {
  u64 tiles = 0;
  u64 traversals = 0;
  u64 bases = 0;
  u64 paths = 0;  // of the catalog
};

// The store and both graphs must outlive it.
class Format1Verifier {
 public:
  Format1Verifier(reader::Store& store, const source::Source& graph, const source::PackedGraph& packed,
                  unsigned threads);

  // Runs the query with empty caches, and compares its graph and each of its tiles. It lies within one manifest.
  [[nodiscard]] Measurement verify(const format1::Query& query);
  // Every tile, as a query for each directory page, and the catalog of paths.
  [[nodiscard]] Format1Compared verify_all(Progress& progress);

 private:
  struct Reference {
    std::once_flag measured;
    std::optional<source::MeasuredPath> path;
  };

  [[nodiscard]] const format1::Manifest& only_manifest(const format1::Query& query) const;
  [[nodiscard]] const source::MeasuredPath& path_of(u32 manifest, const format1::TileHead& head);
  void compare_graph(const reader::Format1Region& region);
  void compare_tile(const reader::Format1Region& region, size_t number, unsigned worker);
  [[nodiscard]] u64 compare_catalog();

  reader::Store* store_;
  const source::Source* graph_;
  const source::PackedGraph* packed_;
  reader::Session session_;
  reader::Format1Reader archive_;
  std::multimap<std::string_view, PathId> paths_by_contig_;
  std::vector<Reference> references_;  // for each manifest
  std::vector<PlainTiler> tilers_;     // for each thread
};

}  // namespace pngr::check
