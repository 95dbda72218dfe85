#include "encoder/source_cache.h"

#include "encoder/packed_source.h"
#include "encoder/references.h"
#include "io/parallel.h"
#include "source/measured_path.h"
#include "source/open.h"

namespace pngr::encoder {
namespace {

constexpr std::string_view kPositions = "positions";
constexpr u64 kMarkSpacing = 16384;  // format 1's default window; any other window is reached by walking from a mark

Buffer reference_positions(const source::Gbz& graph, unsigned threads, Progress& progress) {
  const auto packed = packed_source(graph, {}, progress);
  std::vector<PathId> ids;
  for (PathId id = 0; id < graph.paths().size(); ++id) {
    if (is_default_reference(graph.paths()[id])) ids.push_back(id);
  }
  progress.phase("path_index", 0, "bases");
  std::vector<ByteWriter> saved(ids.size());
  io::parallel_for(ids.size(), threads, [&](size_t number, unsigned /*worker*/) {
    source::MeasuredPath(graph, *packed, ids[number], kMarkSpacing, UINT64_MAX, progress).save(saved[number]);
  });
  ByteWriter out;
  for (size_t number = 0; number < ids.size(); ++number) {
    out.varint(ids[number]);
    out.sized(saved[number].bytes());
  }
  return out.release();
}

}  // namespace

source::CacheManifest build_source_cache(const io::Path& gbz, const io::Path& folder, bool rebuild, unsigned threads,
                                         Progress& progress) {
  io::File file = io::File::open(gbz);
  if (!source::is_gbz(file))
    fail(ErrorKind::unsupported, "{}: it is not a GBZ, and only a GBZ can be cached", file.name());
  auto store = std::make_unique<source::SourceCacheWriter>(folder, rebuild, progress);
  source::SourceCacheWriter& writer = *store;
  const auto graph = source::open_gbz(std::move(file), std::move(store));
  source::explain_damage(graph->file_name(),
                         [&] { writer.keep(kPositions, reference_positions(*graph, threads, progress)); });
  return writer.commit(*graph, threads);
}

std::map<PathId, Bytes> cached_positions(const source::Source& graph) {
  const auto* const gbz = dynamic_cast<const source::Gbz*>(&graph);
  std::map<PathId, Bytes> positions;
  for (ByteReader in(gbz != nullptr ? gbz->store().kept(kPositions).value_or(Bytes()) : Bytes()); !in.done();) {
    const PathId id = in.varint32();
    positions[id] = in.sized();
  }
  return positions;
}

}  // namespace pngr::encoder
