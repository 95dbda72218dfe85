#include "encoder/path_walk.h"

#include <atomic>
#include <bit>
#include <tuple>
#include <utility>

#include "base/fail.h"
#include "io/parallel.h"
#include "source/gbz.h"

namespace pngr::encoder {
namespace {

constexpr size_t kStretchSteps = 1024;
constexpr size_t kFewestWaypoints = 4;  // fewer are not worth starting threads for
constexpr u64 kSamplesInAChunk = 1U << 15;

std::pair<Handle, u64> key_of(Position position) noexcept { return {position.handle, position.index}; }

// The document-array samples of jltsiren/gbwt. The visits of the records that have any are laid end to end.
struct Samples {
  Bytes has_samples;  // a bit for each record
  source::SparseVector record_starts;
  source::SparseVector places;
  source::IntVector sequences;  // for each place

  explicit Samples(ByteReader in) {
    in.take(16);  // the counts of its 1-bits and of all its bits
    has_samples = source::read_optional(in);
    for (int index = 0; index < 3; ++index) std::ignore = source::read_optional(in);
    record_starts = source::SparseVector(in);
    places = source::SparseVector(in);
    sequences = source::IntVector(in);
    in.expect_end();
    if (places.size() != sequences.size()) corrupt("the samples have another layout");
  }
};

// Finds the 1-bits of a given rank, for ranks that ascend.
class BitFinder {
 public:
  explicit BitFinder(Bytes words) : words_(words) {}

  u64 place_of(u64 rank) {
    for (; rank >= rank_ + std::popcount(bits_); ++read_) {
      rank_ += std::popcount(bits_);
      bits_ = words_.word64();
    }
    for (; rank_ < rank; ++rank_) bits_ &= bits_ - 1;
    return (64 * (read_ - 1)) + std::countr_zero(bits_);
  }

 private:
  ByteReader words_;
  u64 read_ = 0;
  u64 bits_ = 0;  // what is left of the last word that was read
  u64 rank_ = 0;  // of the first of those
};

struct Sample {
  PathId path;
  u64 record_rank;  // among the records that have samples
  u64 index;
};

std::vector<Sample> wanted_samples(const Samples& samples, Interval numbers, const std::vector<bool>& is_wanted) {
  std::vector<Sample> found;
  for (u64 number = numbers.start; number < numbers.end; ++number) {
    const u64 sequence = samples.sequences[number];
    if (sequence >= is_wanted.size() || !is_wanted[sequence]) continue;
    const u64 place = samples.places.values<1>(number, 0)[0];
    const u64 records = samples.record_starts.count_up_to(place);
    if (records == 0) continue;
    found.push_back(
        {static_cast<PathId>(sequence / 2), records - 1, place - samples.record_starts.values<1>(records - 1, 0)[0]});
  }
  return found;
}

Waypoints read_waypoints(const source::Gbz& graph, std::span<const PathId> paths, unsigned threads) {
  const Samples samples(ByteReader(graph.locate_samples()));
  std::vector<bool> is_wanted(2 * graph.paths().size());
  for (const PathId path : paths) is_wanted[size_t{2} * path] = true;
  std::vector<std::vector<Sample>> chunks(ceil_div(samples.places.size(), kSamplesInAChunk));
  // Each waypoint costs the time and memory of a stretch, so all of them may cover the graph only a few times.
  std::atomic<i64> allowed = static_cast<i64>(4 * graph.node_range().size() / kStretchSteps);
  io::parallel_for(chunks.size(), threads, [&](size_t chunk, unsigned) {
    if (allowed < 0) return;
    const u64 first = chunk * kSamplesInAChunk;
    chunks[chunk] =
        wanted_samples(samples, {first, std::min(first + kSamplesInAChunk, samples.places.size())}, is_wanted);
    allowed -= std::ssize(chunks[chunk]);
  });
  Waypoints waypoints;
  if (allowed < 0) return waypoints;
  BitFinder records(samples.has_samples);
  for (const std::vector<Sample>& chunk : chunks) {
    for (const Sample& sample : chunk) {
      const Handle handle = (2 * graph.node_range().first) - 1 + records.place_of(sample.record_rank);
      if (graph.node_range().holds(node_of(handle))) waypoints[sample.path].push_back({handle, sample.index});
    }
  }
  for (auto& [path, positions] : waypoints) std::ranges::sort(positions, {}, key_of);
  return waypoints;
}

void read_stretch(const source::Source& graph, source::PathCursor from, size_t steps, Stretch& stretch) {
  stretch.next = from;
  stretch.handles.resize(steps);
  stretch.handles.resize(graph.read_steps(stretch.next, stretch.handles));
  stretch.lengths.resize(stretch.handles.size());
  std::ranges::transform(stretch.handles, stretch.lengths.begin(),
                         [&](Handle step) { return graph.length(node_of(step)); });
}

// A stretch that fails stays empty. If the path really leads there, its own walk meets the damage.
std::vector<Stretch> read_ahead(const source::Source& graph, std::span<const Position> starts, unsigned threads) {
  std::vector<Stretch> stretches(starts.size());
  io::parallel_for(starts.size(), threads, [&](size_t number, unsigned) {
    try {
      read_stretch(graph, {starts[number].handle, starts[number].index}, kStretchSteps, stretches[number]);
    } catch (const Error&) {
      stretches[number] = {};
    }
  });
  return stretches;
}

}  // namespace

Waypoints find_waypoints(const source::Source& graph, std::span<const PathId> paths, unsigned threads) {
  const auto* const gbz = dynamic_cast<const source::Gbz*>(&graph);
  if (threads == 1 || gbz == nullptr || paths.empty()) return {};
  try {
    return read_waypoints(*gbz, paths, threads);
  } catch (const Error&) {
    return {};  // the GBZ format leaves the samples to the writer, who may keep none or others
  }
}

void walk_path(const source::Source& graph, PathId path, const Waypoints& waypoints, unsigned threads,
               const std::function<void(const Stretch&)>& take) {
  std::span<const Position> starts;
  if (const auto own = waypoints.find(path);
      threads > 1 && own != waypoints.end() && own->second.size() >= kFewestWaypoints) {
    starts = own->second;
  }
  std::vector<Stretch> ahead = read_ahead(graph, starts, threads);
  Stretch stretch;
  for (source::PathCursor at = graph.path_start(path); at.handle != kPathEnd; at = stretch.next) {
    const auto found = std::ranges::equal_range(starts, std::pair(at.handle, at.index), {}, key_of);
    // Each stretch serves once, so that a path that goes round in circles is left to `read_steps`, which notices.
    if (!found.empty() && !ahead[found.begin() - starts.begin()].handles.empty()) {
      stretch = std::exchange(ahead[found.begin() - starts.begin()], {});
    } else {
      read_stretch(graph, at, starts.empty() ? kStretchSteps : 1, stretch);
    }
    take(stretch);
  }
}

}  // namespace pngr::encoder
