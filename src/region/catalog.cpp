#include "region/catalog.h"

#include <utility>

#include "base/edit_distance.h"
#include "base/fail.h"
#include "reader/archive_format.h"
#include "reader/format1_reader.h"

namespace pngr::region {
namespace {

u64 hash_of(std::string_view name) { return u64{std::hash<std::string>()(folded_contig(name))} << 32; }

}  // namespace

Catalog::Catalog(reader::Session& session) {
  if (reader::archive_format(session) == 1) {
    const reader::Format1Reader reader(session);
    for (const format1::Manifest& manifest : reader.root().manifests) {
      all_.push_back({static_cast<PathId>(all_.size()),
                      {manifest.sample, kNoHaplotype, manifest.contig, manifest.bases.start, manifest.bases.length(),
                       PathSense::reference}});
      listed_contigs_.insert(manifest.contig);
      if (std::ranges::find(reference_samples_, manifest.sample) == reference_samples_.end()) {
        reference_samples_.push_back(manifest.sample);
      }
    }
    return;
  }
  const format2::Root& root = format2_.emplace(session).root();
  reference_samples_ = root.reference_samples;
  for (const format2::Reference& reference : root.references) listed_contigs_.insert(reference.info.contig);
}

std::vector<reader::NamedPath> Catalog::find(std::string_view sample, std::string_view contig) {
  if (format2_) return format2_->find_paths(sample, contig);
  const std::string wanted_sample = lower_case(sample);
  const std::string wanted_contig = folded_contig(contig);
  std::vector<reader::NamedPath> found = called(contig);
  std::erase_if(found, [&](const reader::NamedPath& path) {
    return folded_contig(path.info.contig) != wanted_contig || lower_case(path.info.sample) != wanted_sample;
  });
  return found;
}

std::vector<reader::NamedPath> Catalog::called(std::string_view name) {
  if (hashes_.empty()) {
    for (const auto& [id, info, spans] : all()) {
      for (const std::string& known : {info.contig, info.line_name, info.name()})
        hashes_.push_back(hash_of(known) | id);
    }
    sort_unique(hashes_);
  }
  const u64 hash = hash_of(name);
  const std::string contig = folded_contig(name);
  std::vector<reader::NamedPath> found;
  for (auto entry = std::ranges::lower_bound(hashes_, hash); entry != hashes_.end() && (*entry ^ hash) >> 32 == 0;
       ++entry) {
    const reader::NamedPath& path = all_[static_cast<PathId>(*entry)];
    const PathInfo& info = path.info;
    if (folded_contig(info.contig) == contig || info.line_name == name || info.name() == name) found.push_back(path);
  }
  return found;
}

const std::vector<reader::NamedPath>& Catalog::all() {
  if (format2_ && all_.empty()) {
    for (PathInfo& info : format2_->all_paths()) all_.push_back({static_cast<PathId>(all_.size()), std::move(info)});
  }
  return all_;
}

std::vector<std::string> nearest_names(std::string_view typed, std::span<const std::string> names) {
  const std::string wanted = lower_case(typed);
  std::vector<std::pair<size_t, size_t>> ranked;  // distance, then place
  for (const std::string& name : names) {
    const std::string lower = lower_case(name);
    const std::string_view contig = std::string_view(lower).substr(lower.rfind('#') + 1);
    const size_t distance = lower.starts_with(wanted) ? 0 : edit_distance(wanted, lower);
    ranked.emplace_back(std::min(distance, edit_distance(wanted, contig)), ranked.size());
  }
  std::ranges::sort(ranked);
  std::vector<std::string> nearest;
  for (const auto& [distance, place] : ranked) {
    if (nearest.size() == 5 || distance > ranked.front().first + 1) break;
    if (std::ranges::find(nearest, names[place]) == nearest.end()) nearest.push_back(names[place]);
  }
  return nearest;
}

}  // namespace pngr::region
