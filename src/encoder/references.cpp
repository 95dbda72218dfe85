#include "encoder/references.h"

#include <map>
#include <set>

#include "base/fail.h"
#include "base/name_list.h"
#include "encoder/format2_selection.h"

namespace pngr::encoder {
namespace {

using Paths = std::vector<PathInfo>;

template <class Wanted>
std::vector<PathId> paths_where(const Paths& paths, const Wanted& wanted) {
  std::vector<PathId> ids;
  for (PathId id = 0; id < paths.size(); ++id) {
    if (wanted(paths[id])) ids.push_back(id);
  }
  return ids;
}

// The distinct values of a field, in the order of their first paths.
std::vector<std::string> distinct(const Paths& paths, std::span<const PathId> ids, std::string PathInfo::* field) {
  std::vector<std::string> values;
  std::set<std::string_view> seen;
  for (const PathId id : ids) {
    if (seen.insert(paths[id].*field).second) values.push_back(paths[id].*field);
  }
  return values;
}

std::string all_samples(const Paths& paths) {
  return names_text(distinct(paths, paths_where(paths, [](const PathInfo&) { return true; }), &PathInfo::sample));
}

u32 haplotype_number(const PathInfo& path) { return path.haplotype == kNoHaplotype ? 0 : path.haplotype; }

std::vector<PathId> chosen_paths(const source::Source& graph, const Selection& selection, const std::string& sample) {
  const Paths& paths = graph.paths();
  std::vector<PathId> ids = paths_where(paths, [&](const PathInfo& path) { return path.sample == sample; });
  if (ids.empty()) {
    fail(ErrorKind::not_found, "{}: it has no sample \"{}\". Its samples are: {}.", graph.file_name(), sample,
         all_samples(paths));
  }
  if (!selection.haplotype) return ids;
  std::erase_if(ids, [&](PathId id) { return haplotype_number(paths[id]) != *selection.haplotype; });
  if (ids.empty()) {
    fail(ErrorKind::not_found, "{}: sample \"{}\" has no haplotype {}. Leave out --reference-haplotype to see them.",
         graph.file_name(), sample, *selection.haplotype);
  }
  return ids;
}

std::vector<PathId> default_paths(const source::Source& graph, unsigned format, Progress& progress) {
  const Paths& paths = graph.paths();
  std::vector<PathId> ids = paths_where(paths, is_default_reference);
  if (!ids.empty()) return ids;

  const std::string why = graph.reference_samples().empty() ? "no sample is tagged as the reference"
                                                            : text("the reference tag names {}, which has no path",
                                                                   names_text(graph.reference_samples()));
  if (format == 1) {
    fail(ErrorKind::not_found, "{}: {}. Choose one with --sample. The samples are: {}.", graph.file_name(), why,
         all_samples(paths));
  }
  if (paths.empty()) return {};
  progress.note(text("{}: {}, so {} serves as the reference. --sample chooses another of: {}.", graph.file_name(), why,
                     paths[0].sample, all_samples(paths)));
  return paths_where(paths, [&](const PathInfo& path) { return path.sample == paths[0].sample; });
}

// A manifest of format 1 has no haplotype, so a query could not tell two apart.
void expect_one_haplotype(const source::Source& graph, std::span<const PathId> ids) {
  std::map<std::pair<std::string_view, std::string_view>, u32> haplotypes;
  for (const PathId id : ids) {
    const PathInfo& path = graph.paths()[id];
    const u32 first = haplotypes.try_emplace({path.sample, path.contig}, haplotype_number(path)).first->second;
    if (first == haplotype_number(path)) continue;
    fail(ErrorKind::unsupported,
         "{0}: {1} has haplotypes {2} and {3} on {4}, which format 1 cannot tell apart. Choose one with "
         "--sample {1} --reference-haplotype {2}, or use format 2, which keeps both.",
         graph.file_name(), path.sample, first, haplotype_number(path), path.contig);
  }
}

}  // namespace

References choose_references(const source::Source& graph, const Options& options, Progress& progress) {
  const Paths& paths = graph.paths();
  const Selection& selection = options.selection;
  References references;
  references.all = selection.sample ? chosen_paths(graph, selection, *selection.sample)
                                    : default_paths(graph, options.format, progress);
  references.samples = distinct(paths, references.all, &PathInfo::sample);
  std::ranges::stable_partition(references.samples, [](const std::string& name) { return name != kGenericSample; });

  references.selected = references.all;
  if (selection.contig) {
    std::erase_if(references.selected, [&](PathId id) { return paths[id].contig != *selection.contig; });
    if (references.selected.empty()) {
      fail(ErrorKind::not_found, "{}: the reference has no contig \"{}\". Its contigs are: {}.", graph.file_name(),
           *selection.contig, names_text(distinct(paths, references.all, &PathInfo::contig)));
    }
  }
  if (!selection.without.empty()) references.selected = paths_not_in(graph, selection.without);
  if (options.format == 1) expect_one_haplotype(graph, references.selected);
  return references;
}

}  // namespace pngr::encoder
