#include "encoder/format2_selection.h"

#include "driver/open.h"
#include "encoder/format2_encoder.h"
#include "reader/archive_format.h"
#include "region/passes.h"
#include "source/excerpt.h"

namespace pngr::encoder {
namespace {

const PathInfo& queried_path(const source::Source& graph, const References& references) {
  const auto rank = [&](PathId path) { return std::ranges::find(references.samples, graph.paths()[path].sample); };
  return graph.paths()[std::ranges::min(references.selected, {}, rank)];
}

// The same references, among the passes.
References narrowed(const References& whole, const source::Source& excerpt, std::span<const source::PlainPass> passes) {
  References references;
  std::set<std::string_view> samples;
  for (PathId id = 0; id < passes.size(); ++id) {
    if (!std::ranges::binary_search(whole.all, passes[id].path)) continue;
    references.all.push_back(id);
    samples.insert(excerpt.paths()[id].sample);
    if (std::ranges::binary_search(whole.selected, passes[id].path)) references.selected.push_back(id);
  }
  std::ranges::copy_if(whole.samples, std::back_inserter(references.samples),
                       [&](const std::string& sample) { return samples.contains(sample); });
  return references;
}

}  // namespace

Summary encode_format2_region(const source::Source& graph, const References& references, const Options& options,
                              io::OutputFile& out, Progress& progress) {
  const PathInfo& queried = queried_path(graph, references);
  const Interval bases{options.selection.start.value_or(0), options.selection.end.value_or(UINT64_MAX)};
  progress.phase("finding_passes", 0, "");
  const std::vector<source::PlainPass> passes = source::find_plain_passes(
      graph, {queried, region::widened(bases, region::kDefaultContext), true, options.threads});
  const auto is_asked = [&](const source::PlainPass& pass) {
    return graph.paths()[pass.path].same_name(queried) && pass.bases.overlaps(bases);
  };
  if (std::ranges::none_of(passes, is_asked)) {
    fail(ErrorKind::not_found, "{}: {} has no base between --start and --end, which count from 0 on that contig",
         graph.file_name(), queried.name());
  }
  const source::Excerpt excerpt(graph, passes, options.scratch_dir);
  return encode_format2(excerpt, narrowed(references, excerpt, passes), options, out, progress);
}

std::vector<PathId> paths_not_in(const source::Source& graph, std::span<const std::string> archives) {
  const auto key = [](const PathInfo& path) { return std::tuple(path.name(), path.start, path.line_name); };
  std::set<decltype(key(PathInfo()))> held;
  for (const std::string& location : archives) {
    const auto store = driver::open_archive(location);
    store->naming_errors([&] {
      reader::Session session(*store);
      if (reader::archive_format(session) != 2) fail(ErrorKind::unsupported, "--without needs archives of format 2");
      for (const PathInfo& path : reader::Format2Reader(session).all_paths()) held.insert(key(path));
    });
  }
  std::vector<PathId> ids;
  for (PathId id = 0; id < graph.paths().size(); ++id) {
    if (!held.contains(key(graph.paths()[id]))) ids.push_back(id);
  }
  return ids;
}

}  // namespace pngr::encoder
