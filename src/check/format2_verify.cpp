#include "check/format2_verify.h"

#include "base/fail.h"
#include "check/path_prints.h"
#include "graph/tile_links.h"
#include "region/pass_finder.h"
#include "region/spans.h"
#include "source/links.h"
#include "source/plain_passes.h"
#include "unpack/path_pieces.h"

namespace pngr::check {
namespace {

using format2::Coverage;

template <class... Args>
[[noreturn]] void differs(const source::Source& graph, fmt::format_string<const Args&...> pattern,
                          const Args&... arguments) {
  corrupt("it differs from {}: {}. If that is the right graph, encode it again.", graph.file_name(),
          text(pattern, arguments...));
}

std::string step_text(Handle step) {
  return step == kPathEnd ? "its end" : text("{}{}", is_reverse(step) ? '<' : '>', node_of(step));
}

std::string spelling(const PathInfo& path) { return path.line_name.empty() ? path.name() : path.line_name; }

void compare_node(const source::Source& graph, const NamedTile& tile, u32 node) {
  const NodeId id = tile.nodes.ids[node];
  if (!graph.node_range().holds(id) || !graph.has_node(id)) differs(graph, "node {} is only in the archive", id);
  thread_local std::string bases;
  bases.clear();
  graph.append_sequence(id, bases);
  if (bases != tile.nodes.sequence(node)) differs(graph, "node {} has another sequence", id);
  const std::optional<Segment> theirs = graph.segment(id);
  if (!theirs && tile.segments.empty()) return;
  const Segment plain{std::to_string(id)};
  if (theirs.value_or(plain) != (tile.segments.empty() ? plain : tile.segments[node])) {
    differs(graph, "node {} is part of another segment", id);
  }
}

// Reads a source's path one step at a time.
class StepReader {
 public:
  StepReader(const source::Source& graph, PathId path) : graph_(&graph), cursor_(graph.path_start(path)) {}

  Handle next() {
    if (at_ == size_) {
      size_ = graph_->read_steps(cursor_, steps_);
      at_ = 0;
    }
    return at_ < size_ ? steps_[at_++] : kPathEnd;
  }

 private:
  const source::Source* graph_;
  source::PathCursor cursor_;
  std::array<Handle, 256> steps_{};
  size_t size_ = 0;
  size_t at_ = 0;
};

class WholeComparison {
 public:
  WholeComparison(reader::Format2Reader& archive, const source::Source& graph, const unpack::Resources& resources,
                  Progress& progress)
      : graph_(graph),
        progress_(progress),
        coverage_(archive.root().coverage),
        sweep_(archive, resources.threads, progress),
        paths_(archive.all_paths()),
        speller_(paths_, std::vector<u8>(paths_.size()), resources.scratch(), resources.threads),
        seen_(graph.node_range()) {
    for (PathId id = 0; id < graph.paths().size(); ++id) by_name_[graph.paths()[id].name()].push_back(id);
    for (auto& [name, ids] : by_name_) std::ranges::stable_sort(ids, {}, [&](PathId id) { return start_of(id); });
  }

  Format2Compared run() {
    if (sweep_.archive().root().tagged_samples != graph_.reference_samples()) differs(graph_, "its reference tag");
    compare_tiles();
    speller_.finish();
    print_source();
    progress_.phase("verifying_paths", paths_.size(), "paths");
    std::vector<PathId> matches(paths_.size());
    io::parallel_for(paths_.size(), sweep_.threads(), [&](size_t path, unsigned) {
      matches[path] = match_path(static_cast<PathId>(path));
      progress_.advance(1);
    });
    if (coverage_ != Coverage::region) expect_nothing_missing(matches);
    compared_.paths = paths_.size();
    return compared_;
  }

 private:
  struct TileResult {
    std::vector<NodeId> ids;
    Format2Compared compared;
    std::string prepared;
  };

  [[nodiscard]] u64 start_of(PathId source_path) const { return graph_.paths()[source_path].start; }

  [[nodiscard]] size_t compare_links(const NamedTile& tile) const {
    const std::vector<Link> ours = links_of(tile);
    const std::vector<Link> theirs = source::canonical_links(graph_, tile.nodes.ids);
    const auto expect_within = [&](std::span<const Link> some, std::span<const Link> all, std::string_view owner) {
      std::vector<Link> extra;
      std::ranges::set_difference(some, all, std::back_inserter(extra));
      if (extra.empty()) return;
      differs(graph_, "link {}{} is only in the {}", step_text(extra[0].from), step_text(extra[0].to), owner);
    };
    expect_within(ours, theirs, "archive");
    if (coverage_ != Coverage::region) expect_within(theirs, ours, "source");
    return ours.size();
  }

  void compare_tiles() {
    sweep_.run(
        "verifying_tiles",
        [&](const format2::TileRef& ref, Bytes stored, unsigned worker) {
          const WalkedTile tile = sweep_.walk(ref, stored, worker);
          for (u32 node = 0; node < tile.nodes.size(); ++node) compare_node(graph_, tile, node);
          const auto write_step = [&](std::string& out, u32 record, bool against, u8) {
            const Handle step = against ? flipped(tile.handle(record)) : tile.handle(record);
            out.append(reinterpret_cast<const char*>(&step), sizeof step);
          };
          return TileResult{
              tile.nodes.ids,
              {.bases = tile.nodes.bases.size(), .links = compare_links(tile), .steps = tile.records.occurrences()},
              speller_.prepare(tile, write_step, worker)};
        },
        [&](const format2::TileRef&, const TileResult& result) {
          for (const NodeId id : result.ids) {
            if (!seen_.add(id)) corrupt("node {} is in two tiles", id);
          }
          compared_.nodes += result.ids.size();
          compared_.bases += result.compared.bases;
          compared_.links += result.compared.links;
          compared_.steps += result.compared.steps;
          speller_.keep(result.prepared);
        });
  }

  // Following paths together pays once a node has a few of them.
  void print_source() {
    constexpr u64 kLeastVisits = 16;
    const auto* const gbz = dynamic_cast<const source::Gbz*>(&graph_);
    if (gbz == nullptr || coverage_ != Coverage::whole || compared_.steps < kLeastVisits * compared_.nodes) return;
    source_prints_ = path_prints(*gbz, printer_, compared_.steps, sweep_.threads(), progress_);
  }

  [[nodiscard]] u64 print_of(PathId path) const {
    u64 print = PathPrinter::kEmpty;
    speller_.spell(path, [&](std::string_view part) {
      u64 own = print;
      for (size_t at = 0; at < part.size(); at += sizeof(Handle))
        own = printer_.extended(own, load<Handle>(as_bytes(part).data() + at));
      print = own;
    });
    return print;
  }

  // Where the steps first differ; empty if they do not. In an archive of a region a path is part of the source's.
  [[nodiscard]] std::string step_difference(PathId path, PathId source_path) const {
    if (!source_prints_.empty() && print_of(path) == source_prints_[source_path]) return "";
    StepReader theirs(graph_, source_path);
    for (u64 at = start_of(source_path); at != paths_[path].start;) {
      const Handle skipped = theirs.next();
      if (skipped == kPathEnd || at > paths_[path].start) return "starts at no step of the source's";
      at += graph_.length(node_of(skipped));
    }
    std::string difference;
    u64 steps = 0;
    const auto compare = [&](Handle ours) {
      const Handle other = theirs.next();
      if (ours != other && difference.empty()) {
        difference = text("has {} after {} steps, where the source has {}", step_text(ours), steps, step_text(other));
      }
      ++steps;
    };
    speller_.spell(path, [&](std::string_view part) {
      for (size_t at = 0; at < part.size(); at += sizeof(Handle)) compare(load<Handle>(as_bytes(part).data() + at));
    });
    if (coverage_ != Coverage::region) compare(kPathEnd);
    return difference;
  }

  [[nodiscard]] PathId match_path(PathId path) const {
    const PathInfo& info = paths_[path];
    std::string difference = "is only in the archive";
    if (const auto named = by_name_.find(info.name()); named != by_name_.end()) {
      const std::vector<PathId>& ids = named->second;
      auto next = std::ranges::upper_bound(ids, info.start, {}, [&](PathId id) { return start_of(id); });
      while (next != ids.begin() && (coverage_ == Coverage::region || start_of(next[-1]) == info.start)) {
        const PathInfo& other = graph_.paths()[*--next];
        if (!other.same_name(info) || (spelling(other) != spelling(info) && coverage_ != Coverage::region)) continue;
        difference = step_difference(path, *next);
        if (difference.empty()) return *next;
      }
    }
    differs(graph_, "path {}, which starts at {}, {}", info.name(), info.start, difference);
  }

  void expect_nothing_missing(std::vector<PathId>& matches) const {
    const bool whole = coverage_ == Coverage::whole;
    for (NodeId id = graph_.node_range().first; whole && id < graph_.node_range().end; ++id) {
      if (!seen_.holds(id) && graph_.has_node(id)) differs(graph_, "node {} is only in the source", id);
    }
    std::ranges::sort(matches);
    for (PathId id = 0; id < graph_.paths().size(); ++id) {
      const Handle first = graph_.path_start(id).handle;
      const bool due = whole || (first != kPathEnd && seen_.holds(node_of(first)));
      const size_t times = std::ranges::equal_range(matches, id).size();
      if (times > 1 || (due && times == 0)) {
        differs(graph_, "path {}, which starts at {}, is in the archive {} times", graph_.paths()[id].name(),
                start_of(id), times);
      }
    }
  }

  const source::Source& graph_;
  Progress& progress_;
  Coverage coverage_;
  unpack::TileSweep sweep_;
  std::vector<PathInfo> paths_;
  unpack::PathSpeller speller_;
  source::NodeSet seen_;
  std::map<std::string, std::vector<PathId>> by_name_;  // the source's paths, by start
  Format2Compared compared_;
  PathPrinter printer_;
  std::vector<u64> source_prints_;  // for each of its paths; empty where each is followed alone
};

// A pass as both routes describe it.
struct SpelledPass {
  std::string name;
  Interval bases;
  std::vector<Handle> steps;
  auto operator<=>(const SpelledPass&) const = default;
};

// Also compares the nodes, each once.
std::vector<SpelledPass> archive_passes(const region::LoadedPasses& loaded, const source::Source& graph,
                                        Format2Compared& compared) {
  std::vector<SpelledPass> passes;
  std::map<TileId, std::vector<bool>> seen;
  for (const region::Pass& pass : loaded.found().passes) {
    SpelledPass& spelled = passes.emplace_back(SpelledPass{loaded.found().names[pass.name], pass.bases});
    for (const region::Span& span : loaded.spans(pass)) {
      std::vector<bool>& done = seen[span.tile->id];
      done.resize(span.tile->nodes.size());
      span.steps([&](u32 record, bool reverse) {
        spelled.steps.push_back(handle_of(span.tile->nodes.ids[record], reverse));
        if (done[record]) return;
        done[record] = true;
        compare_node(graph, *span.tile, record);
        ++compared.nodes;
        compared.bases += span.tile->length(record);
      });
    }
    compared.steps += spelled.steps.size();
  }
  compared.paths = passes.size();
  std::ranges::sort(passes);
  return passes;
}

std::vector<SpelledPass> source_passes(const source::Source& graph, const source::PassQuery& query) {
  std::vector<SpelledPass> passes;
  for (const source::PlainPass& pass : source::find_plain_passes(graph, query)) {
    SpelledPass& spelled = passes.emplace_back(SpelledPass{graph.paths()[pass.path].name(), pass.bases});
    source::for_each_step(graph, pass, [&](Handle step) { spelled.steps.push_back(step); });
  }
  std::ranges::sort(passes);
  return passes;
}

}  // namespace

Format2Compared verify_format2_region(reader::Format2Reader& archive, const source::Source& graph,
                                      const region::Region& region, u64 context, unsigned threads) {
  Format2Compared compared;
  const region::LoadedPasses loaded(archive, region::PassFinder(archive, region, {.context = context}).finish());
  const std::vector<SpelledPass> ours = archive_passes(loaded, graph, compared);
  const std::vector<SpelledPass> theirs = source_passes(
      graph, {.name = region.info(), .bases = region::widened(region.bases, context), .threads = threads});
  const auto [own, other] = std::ranges::mismatch(ours, theirs);
  if (own == ours.end() && other == theirs.end()) return compared;
  const bool is_ours = other == theirs.end() || (own != ours.end() && *own < *other);
  const SpelledPass& odd = is_ours ? *own : *other;
  differs(graph, "in {}, the {} has a pass {}:{}-{} that the other lacks or spells differently", region.label,
          is_ours ? "archive" : "source", odd.name, odd.bases.start, odd.bases.end);
}

Format2Compared verify_format2(reader::Format2Reader& archive, const source::Source& graph,
                               const unpack::Resources& resources, Progress& progress) {
  return WholeComparison(archive, graph, resources, progress).run();
}

}  // namespace pngr::check
