#include "source/gfa_paths.h"

#include <numeric>
#include <set>

#include "source/path_names.h"

namespace pngr::source {
namespace {

// A remark that many lines may earn, made once.
class Remark {
 public:
  void add(u64 line) {
    if (count_++ == 0) first_line_ = line;
  }
  void say(std::string_view file_name, std::string_view what, Progress& progress) const {
    if (count_ == 0) return;
    const std::string others = count_ == 1 ? "" : text(" (and {} more)", count_ - 1);
    progress.note(text("{}{}: {}.", line_place(file_name, first_line_), others, what));
  }

 private:
  u64 count_ = 0;
  u64 first_line_ = 0;
};

void refuse_repeated_names(const GfaScan& scan) {
  const auto key = [&](PathId path) {
    const PathInfo& info = scan.paths[path].info;
    return std::tie(info.start, info.haplotype, info.contig, info.sample, info.line_name);
  };
  std::vector<PathId> order(scan.paths.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, key);
  const auto found = std::ranges::adjacent_find(order, {}, key);
  if (found == order.end()) return;
  const PathLine& repeat = scan.paths[found[1]];
  corrupt("{}: path {} with start {} is already on line {}; give each path its own name or start",
          line_place(scan.file_name, repeat.line), repeat.info.name(), repeat.info.start, scan.paths[*found].line);
}

void add_stable_path(GfaScan& scan, std::span<const StablePlace> run) {
  const std::span<const SegmentLine> segments = scan.segments.items<SegmentLine>();
  const StableName& stable = scan.stable_names[run.front().sequence];
  PathInfo info = parse_path_name(stable.name, std::nullopt).info;
  info.start += run.front().offset;
  // Plain names make every path generic, but only rank 0 is the reference.
  if (stable.rank != 0) info.sense = PathSense::unknown;

  ByteWriter steps;
  Handle previous = 0;
  for (const StablePlace& place : run) {
    const SegmentLine& segment = segments[place.segment];
    const Bytes word = scan.texts.bytes().subspan(segment.start - segment.name_length, segment.name_length);
    put_step(steps, {{segment.number, as_text(word)}, false}, previous);
  }
  scan.packed.add(steps.bytes(), static_cast<PathId>(scan.paths.size()), false);
  scan.paths.push_back({std::move(info), segments[run.front().segment].line});
}

}  // namespace

void add_stable_paths(GfaScan& scan, const GfaNodes& nodes, const LinkTable& links) {
  const std::span<const SegmentLine> segments = scan.segments.items<SegmentLine>();
  const std::span<const StablePlace> tagged = scan.stable_places.items<StablePlace>();
  std::vector<StablePlace> places(tagged.begin(), tagged.end());
  std::ranges::stable_sort(places, {}, [&](const StablePlace& place) {
    return std::tuple(scan.stable_names[place.sequence].rank, place.sequence, place.offset);
  });
  const auto breaks = [&](const StablePlace& left, const StablePlace& right) {
    return left.sequence != right.sequence || left.offset + segments[left.segment].length != right.offset ||
           !links.has({nodes.ends(left.segment, false).last, nodes.ends(right.segment, false).first});
  };
  const bool has_tag = !scan.reference_samples.empty();
  std::set<std::string> tagged_samples;
  for (auto first = places.begin(); first != places.end();) {
    const auto last = std::adjacent_find(first, places.end(), breaks);
    const auto end = last == places.end() ? last : last + 1;
    add_stable_path(scan, {first, end});
    const PathInfo& info = scan.paths.back().info;
    if (!has_tag && info.sense != PathSense::unknown && !info.is_generic() &&
        tagged_samples.insert(info.sample).second) {
      scan.reference_samples.push_back(info.sample);
    }
    first = end;
  }
  scan.packed.steps.finish();
}

std::vector<PathInfo> name_paths(GfaScan& scan, std::span<const u64> lengths, Progress& progress) {
  const std::set<std::string_view> tagged(scan.reference_samples.begin(), scan.reference_samples.end());
  Remark one_based;
  Remark unfitting;
  Remark wrong_end;
  for (PathId id = 0; id < scan.paths.size(); ++id) {
    auto& [info, line, end] = scan.paths[id];
    if (!info.line_name.empty()) {
      ParsedName parsed = parse_path_name(info.line_name, lengths[id]);
      parsed.info.line_name = std::move(info.line_name);
      info = std::move(parsed.info);
      if (parsed.range == RangeReading::one_based) one_based.add(line);
      if (parsed.range == RangeReading::part_of_name) unfitting.add(line);
    }
    if (end && *end > info.start + lengths[id] && line == scan.open_line) {
      corrupt("{}: the file stops inside this walk, {} bases before its end; fetch or write it again",
              line_place(scan.file_name, line), *end - info.start - lengths[id]);
    }
    if (end && *end != info.start + lengths[id]) wrong_end.add(line);
    const bool generic = info.is_generic() && info.sense != PathSense::unknown;
    const PathSense named = tagged.contains(info.sample) ? PathSense::reference : PathSense::haplotype;
    info.sense = generic ? PathSense::generic : named;
  }
  refuse_repeated_names(scan);
  one_based.say(scan.file_name, "the path is one base longer than its :start-end, so that range was read as 1-based",
                progress);
  unfitting.say(scan.file_name,
                "the path's length does not fit its :start-end, so that stays part of the contig's name", progress);
  wrong_end.say(scan.file_name, "the walk's length is not its end minus its start; the start was kept", progress);

  std::vector<PathInfo> paths;
  paths.reserve(scan.paths.size());
  for (PathLine& path : scan.paths) paths.push_back(std::move(path.info));
  scan.paths = std::vector<PathLine>();
  return paths;
}

}  // namespace pngr::source
