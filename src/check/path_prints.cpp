#include "check/path_prints.h"

#include <atomic>
#include <random>

#include "base/fail.h"
#include "io/parallel.h"

namespace pngr::check {
namespace {

constexpr u64 kStepsInAReport = 1U << 20;

struct Walker {
  u64 index;
  u64 print;
  PathId path;
};

// Paths that run the same way along the ids. The hindmost always move next, so the others wait for them, and a record
// is read once for all that are on it. Any order gives the same prints.
class Convoy {
 public:
  Convoy(const source::Gbz& graph, const PathPrinter& printer, bool descends, std::span<u64> prints)
      : graph_(graph), printer_(printer), order_mask_(descends ? UINT64_MAX : 0), prints_(prints) {}

  void add(PathId path) {
    const Position first = graph_.sequence_start(u64{2} * path);
    if (first.handle != kPathEnd)
      waiting_[first.handle ^ order_mask_].push_back({first.index, PathPrinter::kEmpty, path});
  }

  // Returns how many steps that took; 0 once all paths have ended.
  size_t move() {
    if (waiting_.empty()) return 0;
    auto held = waiting_.extract(waiting_.begin());
    std::vector<Walker>& walkers = held.mapped();
    // Each predecessor sends its walkers in order, and stable_sort merges such stretches quickly.
    if (!std::ranges::is_sorted(walkers, {}, &Walker::index)) std::ranges::stable_sort(walkers, {}, &Walker::index);
    follow(held.key() ^ order_mask_, walkers);
    return walkers.size();
  }

 private:
  struct Edge {
    Position next;  // where the next run on this edge lands
    std::vector<Walker>* arrivals = nullptr;
  };

  void follow(Handle handle, std::span<const Walker> walkers) {
    PackedRecord record(graph_.record(handle));
    edges_.clear();
    record.successors([&](Handle successor, u64 first_index) { edges_.push_back({{successor, first_index}}); });
    u64 run_start = 0;
    record.runs([&](u32 rank, u64 length) {
      size_t count = 0;
      while (count < walkers.size() && walkers[count].index - run_start < length) ++count;
      if (count != 0) send(handle, walkers, count, edges_[rank], run_start);
      walkers = walkers.subspan(count);
      run_start += length;
      edges_[rank].next.index += length;
      return !walkers.empty();
    });
    if (!walkers.empty()) corrupt("a path leads past the visits of node {}", node_of(handle));
  }

  // Takes the first `count` walkers along one edge.
  void send(Handle handle, std::span<const Walker> walkers, size_t count, Edge& edge, u64 run_start) {
    if (edge.next.handle == kPathEnd) {
      for (const Walker& walker : walkers.first(count)) prints_[walker.path] = printer_.extended(walker.print, handle);
      return;
    }
    if (edge.arrivals == nullptr) {
      graph_.expect_handle(edge.next.handle);
      edge.arrivals = &waiting_[edge.next.handle ^ order_mask_];
    }
    const auto sent =
        edge.arrivals->insert(edge.arrivals->end(), walkers.begin(), walkers.begin() + static_cast<i64>(count));
    const u64 shift = edge.next.index - run_start;
    for (Walker& walker : std::span(sent, count)) {
      walker.index += shift;
      walker.print = printer_.extended(walker.print, handle);
    }
  }

  const source::Gbz& graph_;
  const PathPrinter printer_;
  Handle order_mask_;
  std::span<u64> prints_;
  std::map<Handle, std::vector<Walker>> waiting_;  // by handle, with `order_mask_` applied
  std::vector<Edge> edges_;
};

}  // namespace

PathPrinter::PathPrinter() {
  std::random_device entropy;
  point_ = std::uniform_int_distribution<u64>(2, kPrime - 1)(entropy);
}

std::vector<u64> path_prints(const source::Gbz& graph, const PathPrinter& printer, u64 most_steps, unsigned threads,
                             Progress& progress) {
  std::array<std::vector<PathId>, 2> by_direction;
  const auto first_step = [&](PathId path) { return graph.path_start(path).handle; };
  for (PathId path = 0; path < graph.paths().size(); ++path) by_direction[first_step(path) % 2].push_back(path);
  for (std::vector<PathId>& paths : by_direction) std::ranges::sort(paths, {}, first_step);

  std::vector<u64> prints(graph.paths().size(), PathPrinter::kEmpty);
  std::atomic<u64> steps = 0;
  progress.phase("verifying_source", most_steps, "steps");
  try {
    io::parallel_for(size_t{2} * threads, threads, [&](size_t task, unsigned) {
      const std::vector<PathId>& paths = by_direction[task % 2];
      const size_t share = task / 2;
      Convoy convoy(graph, printer, task % 2 == 1, prints);
      for (size_t at = paths.size() * share / threads; at < paths.size() * (share + 1) / threads; ++at)
        convoy.add(paths[at]);
      for (size_t moved = 1; moved != 0;) {
        u64 taken = 0;
        while (taken < kStepsInAReport && (moved = convoy.move()) != 0) taken += moved;
        steps += taken;
        if (steps > most_steps) corrupt("its paths have more steps than expected");
        progress.advance(taken);
      }
    });
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::corrupt) throw;
    return {};
  }
  return prints;
}

}  // namespace pngr::check
