#include "check/format1_verify.h"

#include "format1/hashes.h"
#include "io/parallel.h"
#include "reader/format1_paths.h"
#include "reader/store.h"

namespace pngr::check {
namespace {

using format1::Manifest;
using format1::RegionTile;

constexpr u64 kMarkSpacing = 4096;

[[noreturn]] void differs(const source::Source& graph, std::string_view place, std::string_view what) {
  corrupt("{} differs from {}: {}. If that is the right graph, encode it again.", place, graph.file_name(), what);
}

// These return the first difference, or nothing.
std::string compare_nodes(const NodeTable& archive, const NodeTable& source) {
  const auto [ours, theirs] = std::ranges::mismatch(archive.ids, source.ids);
  if (ours != archive.ids.end() && (theirs == source.ids.end() || *ours < *theirs)) {
    return text("node {} should not be there", *ours);
  }
  if (theirs != source.ids.end()) return text("node {} is missing", *theirs);
  for (u32 node = 0; node < archive.size(); ++node) {
    if (archive.sequence(node) != source.sequence(node)) return text("node {} has another sequence", archive.ids[node]);
  }
  return {};
}

std::string compare_links(std::span<const Link> archive, std::span<const Link> source) {
  const auto [ours, theirs] = std::ranges::mismatch(archive, source);
  if (ours == archive.end() && theirs == source.end()) return {};
  const bool is_extra = theirs == source.end() || (ours != archive.end() && *ours < *theirs);
  const Link link = is_extra ? *ours : *theirs;
  return text("the link from node {} to node {} {}", node_of(link.from), node_of(link.to),
              is_extra ? "should not be there" : "is missing");
}

std::string compare_tiles(const RegionTile& archive, const RegionTile& source) {
  if (std::string found = compare_nodes(archive.nodes, source.nodes); !found.empty()) return found;
  if (std::string found = compare_links(archive.links, source.links); !found.empty()) return found;
  if (archive.head != source.head) return "it is anchored at another step of the reference";
  if (archive.reference != source.reference) return "its reference walk takes other steps";
  const format1::Traversals& ours = archive.traversals;
  const format1::Traversals& theirs = source.traversals;
  if (ours.weights != theirs.weights || ours.starts != theirs.starts || ours.steps != theirs.steps) {
    return text("its {} traversals are not the source's {}, in steps or in weights", ours.size(), theirs.size());
  }
  return {};
}

// Where the walk ends depends on the tiles in a repeat, and they are compared on their own. Its steps do not.
std::string compare_walk(const format1::RegionGraph& graph, const source::MeasuredPath& path,
                         const source::PackedGraph& packed) {
  const source::PlacedStep first = path.step_at(graph.reference.front().start);
  Position at = first.position;
  for (u64 start = first.bases.start; const format1::ReferenceStep step : graph.reference) {
    if (step.start != start || format1::handle_at(graph.nodes, step.side) != at.handle) {
      return text("the reference takes another step at base {}", start);
    }
    start += graph.nodes.length(step.side / 2);
    at = packed.next(at);
  }
  return {};
}

// One for each directory page.
std::vector<format1::Query> queries_over(std::span<const Manifest> manifests) {
  std::vector<format1::Query> queries;
  for (const Manifest& manifest : manifests) {
    for (u64 page = manifest.page_of(manifest.bases.start); page < manifest.page_count(); ++page) {
      queries.push_back({manifest.sample, manifest.contig, manifest.bases.clipped(manifest.bucket(page))});
    }
  }
  return queries;
}

}  // namespace

Format1Verifier::Format1Verifier(reader::Store& store, const source::Source& graph, const source::PackedGraph& packed,
                                 unsigned threads)
    : store_(&store),
      graph_(&graph),
      packed_(&packed),
      session_(store),
      archive_(session_),
      references_(archive_.root().manifests.size()),
      tilers_(threads, PlainTiler(graph, packed)) {
  for (PathId id = 0; id < graph.paths().size(); ++id) paths_by_contig_.emplace(graph.paths()[id].contig, id);
}

const source::MeasuredPath& Format1Verifier::path_of(u32 manifest, const format1::TileHead& head) {
  const Manifest& listed = archive_.root().manifests[manifest];
  Reference& reference = references_[manifest];
  std::call_once(reference.measured, [&] {
    const auto [first, end] = paths_by_contig_.equal_range(head.contig);
    const auto found = std::find_if(first, end, [&](const auto& named) {
      const PathInfo& path = graph_->paths()[named.second];
      return path.sample == head.sample && path.start == head.fragment_start &&
             (path.haplotype == head.haplotype || path.is_generic());
    });
    Progress silent;
    if (found != end) reference.path.emplace(*graph_, *packed_, found->second, kMarkSpacing, listed.bases.end, silent);
  });
  if (!reference.path || reference.path->bases().clipped(listed.bases) != listed.bases ||
      head.fragment_start != reference.path->bases().start || head.core.start < listed.bases.start) {
    differs(*graph_, listed.label(listed.bases), "no path of the source has that name and those bases");
  }
  return *reference.path;
}

void Format1Verifier::compare_graph(const reader::Format1Region& region) {
  const u32 manifest = region.plan.front().manifest;
  const source::MeasuredPath& path = path_of(manifest, region.tiles.front()->head);
  source::Neighbourhood neighbourhood(*graph_, *packed_);
  neighbourhood.select(path, region.query.bases, region.query.context);
  PlainGraph plain = plain_graph(neighbourhood.rows());
  std::erase_if(plain.links, [&](Link link) { return !plain.nodes.find(node_of(link.to)); });

  std::string found = compare_nodes(region.graph.nodes, plain.nodes);
  if (found.empty()) found = compare_links(region.graph.links, plain.links);
  if (found.empty() && region.graph.reference.front().start < path.bases().start) found = "it starts before its path";
  if (found.empty()) found = compare_walk(region.graph, path, *packed_);
  if (!found.empty()) differs(*graph_, archive_.root().manifests[manifest].label(region.query.bases), found);
}

void Format1Verifier::compare_tile(const reader::Format1Region& region, size_t number, unsigned worker) {
  const RegionTile& tile = *region.tiles[number];
  const source::MeasuredPath& path = path_of(region.plan[number].manifest, tile.head);
  const std::string found = compare_tiles(tile, tilers_[worker].tile(path, tile.head.core));
  if (!found.empty()) differs(*graph_, archive_.label(region.plan[number]), found);
}

u64 Format1Verifier::compare_catalog() {
  if (!reader::Format1Paths::present(archive_.root())) return 0;
  const std::vector<format1::CatalogPath> catalog = reader::Format1Paths(archive_).all();
  const auto name = [](const auto& path) { return format1::canonical_name(path); };
  if (!std::ranges::equal(catalog, graph_->paths(), {}, &format1::CatalogPath::canonical_name, name)) {
    differs(*graph_, "the catalog", "it names other paths, or has them in another order");
  }
  return catalog.size();
}

const Manifest& Format1Verifier::only_manifest(const format1::Query& query) const {
  const std::vector<u32> manifests = archive_.find_manifests(query);
  const Manifest& manifest = archive_.root().manifests[manifests.front()];
  if (manifest.bases.clipped(query.bases) != query.bases) {
    fail(ErrorKind::usage, "{} does not lie within {}; verify one stretch of a path, or give no region to verify all",
         manifest.label(query.bases), manifest.label(manifest.bases));
  }
  if (manifests.size() > 1) {
    corrupt("two of its references overlap in {}, so a query cannot tell them apart", manifest.label(query.bases));
  }
  return manifest;
}

Measurement Format1Verifier::verify(const format1::Query& query) {
  const Manifest& manifest = only_manifest(query);
  store_->clear_caches();
  reader::Session session(*store_);
  const double started = store_->now_ms();
  reader::Format1Reader archive(session);
  reader::Format1Region region{query};
  region.plan = archive.plan(query);
  const double planned = store_->now_ms();
  region.tiles = archive.tiles(region.plan);
  const double decoded = store_->now_ms();
  region.graph = merge_tiles(region.tiles, query);
  const double merged = store_->now_ms();

  io::parallel_for(region.tiles.size() + 1, static_cast<unsigned>(tilers_.size()), [&](size_t task, unsigned worker) {
    task == 0 ? compare_graph(region) : compare_tile(region, task - 1, worker);
  });
  const u64 pages = manifest.page_of(query.bases.end - 1) - manifest.page_of(query.bases.start) + 1;
  Measurement measured{.canonical_hash = graph_hash(region.graph, query),
                       .canonical_bytes = canonical_bytes(region.graph, query),
                       .tiles = region.tiles.size(),
                       .nodes = region.graph.nodes.size(),
                       .directory_pages = pages,
                       .index_bytes = archive.root().header.tables().end() + (pages * format1::kPageBytes),
                       .trace = session.trace(),
                       .lookup_ms = planned - started,
                       .tiles_ms = decoded - planned,
                       .merge_ms = merged - decoded,
                       .total_ms = store_->now_ms() - started};
  for (const reader::PlannedTile& tile : region.plan) measured.payload_bytes += tile.entry.payload.range.length;
  return measured;
}

Format1Compared Format1Verifier::verify_all(Progress& progress) {
  const std::vector<format1::Query> queries = queries_over(archive_.root().manifests);
  Format1Compared compared{.paths = compare_catalog()};
  for (const format1::Query& query : queries) compared.bases += query.bases.length();
  progress.phase("verification", compared.bases, "bases");
  std::mutex mutex;
  io::parallel_for(queries.size(), static_cast<unsigned>(tilers_.size()), [&](size_t number, unsigned worker) {
    const format1::Query& query = queries[number];
    std::ignore = only_manifest(query);
    reader::Session session(*store_);
    const reader::Format1Region region = reader::Format1Reader(session).query(query);
    compare_graph(region);
    for (size_t tile = 0; tile < region.tiles.size(); ++tile) {
      compare_tile(region, tile, worker);
      const std::scoped_lock lock(mutex);
      ++compared.tiles;
      compared.traversals += region.tiles[tile]->traversals.size();
    }
    progress.advance(query.bases.length());
  });
  return compared;
}

}  // namespace pngr::check
