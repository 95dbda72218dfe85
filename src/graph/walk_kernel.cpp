#include "graph/walk_kernel.h"

#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

#include "base/fail.h"
#include "graph/record_order.h"

namespace pngr {
namespace {

constexpr u32 kNone = UINT32_MAX;

// Arrays that say which piece each occurrence of a record belongs to. A freed one is reused first, while it is still in
// the processor's cache.
class SlotPool {
 public:
  void clear() {
    used_ = 0;
    for (auto& list : free_) list.clear();
  }
  size_t take(u32 count) {
    const unsigned size_class = class_of(count);
    if (auto& list = free_[size_class]; !list.empty()) {
      const size_t array = list.back();
      list.pop_back();
      return array;
    }
    const size_t array = std::exchange(used_, used_ + (size_t{1} << size_class));
    if (used_ > slots_.size()) slots_.resize(used_);
    return array;
  }
  void give_back(size_t array, u32 count) { free_[class_of(count)].push_back(array); }
  // Valid until the next `take`.
  u32* at(size_t array) noexcept { return slots_.data() + array; }

 private:
  static unsigned class_of(u32 count) noexcept { return static_cast<unsigned>(std::bit_width(count - 1)); }

  std::vector<u32> slots_;
  size_t used_ = 0;
  std::array<std::vector<size_t>, 33> free_;
};

// A set of small numbers that yields its least one.
class Agenda {
 public:
  void reset(u32 size) {
    words_.assign((size / 64) + 1, 0);
    first_ = 0;
  }
  void add(u32 number) noexcept {
    words_[number / 64] |= u64{1} << (number % 64);
    first_ = std::min<size_t>(first_, number / 64);
  }
  u32 take_least() noexcept {
    while (first_ < words_.size() && words_[first_] == 0) ++first_;
    if (first_ == words_.size()) return kNone;
    const int bit = std::countr_zero(words_[first_]);
    words_[first_] &= words_[first_] - 1;
    return static_cast<u32>((first_ * 64) + bit);
  }

 private:
  std::vector<u64> words_;
  size_t first_ = 0;
};

}  // namespace

// Carries piece numbers from record to record, a run at a time. The earliest record with pieces waiting always goes
// next, so a record outside any cycle is visited once, with all its occurrences, and a cycle drains before what
// follows.
class WalkKernel::Flow {
 public:
  void prepare(const Records& records) {
    if (records.occurrences() > Records::kMaxOccurrences) {
      fail(ErrorKind::limit, "a tile has {} visits, and the limit is {}", records.occurrences(),
           Records::kMaxOccurrences);
    }
    records_ = &records;
    find_entrances();
    starts_.clear();
    for (const Entrance& entrance : entrances) starts_.push_back(entrance.record);
    order_ = sorter_.sort(records, starts_);
    lay_spine();
  }

  // Calls `leave(record, first crossing, target, pieces)` whenever pieces leave the line of the spine or
  // end. The calls for one piece come in the order of its steps.
  template <class Leave>
  void run(const Leave& leave) {
    admit_pieces();
    u64 moved = 0;
    for (u32 turn = 0; (turn = agenda_.take_least()) != kNone;) {
      const u32 record = order_[turn];
      State& state = states_[record];
      const u32 waiting = std::exchange(state.waiting, 0);
      collect_ranges(state, waiting == records_->count(record));
      if (ranges_.empty()) {
        move_all(record, leave);
      } else {
        for (const Range range : ranges_) move_range(record, range, leave);
      }
      moved += waiting;
      state.moved += waiting;
      if (state.moved == records_->count(record)) pool_.give_back(state.array, state.moved);
    }
    if (moved != records_->occurrences()) corrupt("its records hold a cycle that no path enters or leaves");
  }

  std::vector<Entrance> entrances;
  std::vector<u32> spine;
  std::vector<u32> place;
  u32 piece_count = 0;

  // Working memory of `trace`: pieces that jump together from the end of one slice to the beginning of the next.
  struct Jump {
    u32 end;
    u32 begin;
    u32 pieces;
  };
  std::vector<Jump> jumps;
  std::vector<u32> jumpers;

 private:
  static constexpr size_t kNoArray = SIZE_MAX;

  struct Range {
    u32 begin;
    u32 end;
    auto operator<=>(const Range&) const = default;
  };
  struct Arrival {
    Range range;
    u32 earlier;  // the record's previous arrival, or kNone
  };
  struct State {
    size_t array = kNoArray;
    u32 turn = 0;  // its place in `order_`
    u32 waiting = 0;
    u32 moved = 0;
    u32 last_arrival = kNone;
  };

  // Pieces begin at the occurrences that no edge lands on.
  void find_entrances() {
    const u32 size = records_->size();
    landing_ends_.assign(size + 1, 0);
    const auto lands = [](const Records::Edge& edge) { return edge.target != Records::kOutside && edge.count != 0; };
    for (const Records::Edge& edge : records_->edges) {
      if (!lands(edge)) continue;
      if (edge.target >= size || u64{edge.first_index} + edge.count > records_->count(edge.target)) {
        corrupt("a record leads past the last visit of its successor");
      }
      ++landing_ends_[edge.target + 1];
    }
    std::partial_sum(landing_ends_.begin(), landing_ends_.end(), landing_ends_.begin());
    ranges_.resize(landing_ends_.back());
    for (const Records::Edge& edge : records_->edges) {
      if (lands(edge)) ranges_[landing_ends_[edge.target]++] = {edge.first_index, edge.first_index + edge.count};
    }

    entrances.clear();
    piece_count = 0;
    Range* first = ranges_.data();
    for (u32 record = 0; record < size; ++record) {
      const std::span landings(first, ranges_.data() + landing_ends_[record]);
      first += landings.size();
      if (!std::ranges::is_sorted(landings)) std::ranges::sort(landings);
      u32 covered = 0;
      for (const Range landing : landings) {
        if (landing.begin < covered) corrupt("two visits lead to the same visit of their successor");
        add_entrance(record, {covered, landing.begin});
        covered = landing.end;
      }
      add_entrance(record, {covered, records_->count(record)});
    }
  }

  void add_entrance(u32 record, Range range) {
    if (range.begin == range.end) return;
    entrances.push_back({record, range.begin, range.end - range.begin});
    piece_count += range.end - range.begin;
  }

  void lay_spine() {
    spine.clear();
    place.assign(records_->size(), kNone);
    for (u32 record : order_) {
      while (record != kNone && place[record] == kNone) {
        place[record] = static_cast<u32>(spine.size());
        spine.push_back(record);
        record = busiest_free_successor(record);
      }
    }
  }

  [[nodiscard]] u32 busiest_free_successor(u32 record) const noexcept {
    u32 best = kNone;
    u32 most = 0;
    for (const Records::Edge& edge : records_->edges_of(record)) {
      if (edge.count > most && edge.target != Records::kOutside && place[edge.target] == kNone) {
        best = edge.target;
        most = edge.count;
      }
    }
    return best;
  }

  void admit_pieces() {
    states_.assign(records_->size(), {});
    for (u32 turn = 0; turn < order_.size(); ++turn) states_[order_[turn]].turn = turn;
    pool_.clear();
    arrivals_.clear();
    free_arrival_ = kNone;
    agenda_.reset(records_->size());
    u32 piece = 0;
    for (const Entrance& entrance : entrances) {
      announce(entrance.record, entrance.first_index, entrance.count);
      u32* const slots = pool_.at(states_[entrance.record].array) + entrance.first_index;
      std::iota(slots, slots + entrance.count, piece);
      piece += entrance.count;
    }
  }

  // Makes room for `count` pieces at `first` in a record, and puts it on the agenda.
  void announce(u32 record, u32 first, u32 count) {
    State& state = states_[record];
    if (state.array == kNoArray) state.array = pool_.take(records_->count(record));
    state.waiting += count;
    agenda_.add(state.turn);
    if (state.last_arrival != kNone && arrivals_[state.last_arrival].range.end == first) {
      arrivals_[state.last_arrival].range.end += count;
      return;
    }
    u32 arrival = free_arrival_;
    if (arrival == kNone) {
      arrival = static_cast<u32>(arrivals_.size());
      arrivals_.emplace_back();
    } else {
      free_arrival_ = arrivals_[arrival].earlier;
    }
    arrivals_[arrival] = {{first, first + count}, std::exchange(state.last_arrival, arrival)};
  }

  // Empties a record's arrivals into `ranges_`, sorted and joined, unless they make up the whole record.
  void collect_ranges(State& state, bool whole) {
    ranges_.clear();
    while (state.last_arrival != kNone) {
      const u32 arrival = state.last_arrival;
      if (!whole) ranges_.push_back(arrivals_[arrival].range);
      state.last_arrival = std::exchange(arrivals_[arrival].earlier, std::exchange(free_arrival_, arrival));
    }
    if (ranges_.size() < 2) return;
    std::ranges::reverse(ranges_);
    if (!std::ranges::is_sorted(ranges_)) std::ranges::sort(ranges_);
    size_t last = 0;
    for (const Range range : std::span(ranges_).subspan(1)) {
      if (ranges_[last].end == range.begin) {
        ranges_[last].end = range.end;
      } else {
        ranges_[++last] = range;
      }
    }
    ranges_.resize(last + 1);
  }

  template <class Leave>
  void move_all(u32 record, const Leave& leave) {
    for (const Records::Edge& edge : records_->edges_of(record)) {
      if (edge.target != Records::kOutside && edge.count != 0) announce(edge.target, edge.first_index, edge.count);
    }
    u32 begin = 0;
    for (const Records::Run& run : records_->runs_of(record)) {
      send(record, {begin, run.end}, {run.edge, run.before}, leave);
      begin = run.end;
    }
  }

  template <class Leave>
  void move_range(u32 record, Range range, const Leave& leave) {
    const auto runs = records_->runs_of(record);
    auto run = std::ranges::upper_bound(runs, range.begin, {}, &Records::Run::end);
    for (u32 skip = range.begin - (run == runs.begin() ? 0 : (run - 1)->end); range.begin < range.end;
         ++run, skip = 0) {
      const Range part{range.begin, std::min(range.end, run->end)};
      const Records::Edge& edge = records_->edges[run->edge];
      const u32 rank = run->before + skip;
      if (edge.target != Records::kOutside) announce(edge.target, edge.first_index + rank, part.end - part.begin);
      send(record, part, {run->edge, rank}, leave);
      range.begin = part.end;
    }
  }

  template <class Leave>
  [[gnu::always_inline]] void send(u32 record, Range range, Records::Crossing crossing, const Leave& leave) {
    const Records::Edge& edge = records_->edges[crossing.edge];
    const std::span<const u32> pieces(pool_.at(states_[record].array) + range.begin, range.end - range.begin);
    if (edge.target != Records::kOutside) {
      u32* const to = pool_.at(states_[edge.target].array) + edge.first_index + crossing.rank;
      std::memcpy(to, pieces.data(), pieces.size_bytes());
      if (place[edge.target] == place[record] + 1) return;
    }
    leave(record, crossing, edge.target, pieces);
  }

  const Records* records_ = nullptr;
  RecordOrder sorter_;
  std::span<const u32> order_;
  std::vector<u32> starts_;
  std::vector<u32> landing_ends_;
  std::vector<Range> ranges_;
  std::vector<State> states_;
  std::vector<Arrival> arrivals_;
  u32 free_arrival_ = kNone;
  SlotPool pool_;
  Agenda agenda_;
};

WalkKernel::WalkKernel() : flow_(std::make_unique<Flow>()) {}
WalkKernel::WalkKernel(WalkKernel&&) noexcept = default;
WalkKernel& WalkKernel::operator=(WalkKernel&&) noexcept = default;
WalkKernel::~WalkKernel() = default;

std::span<const Entrance> WalkKernel::entrances() const noexcept { return flow_->entrances; }

Walks WalkKernel::trace(const Records& records) {
  Flow& flow = *flow_;
  flow.prepare(records);
  flow.jumps.clear();
  flow.jumpers.clear();
  Walks walks;
  walks.exits.resize(flow.piece_count);
  walks.first_slice.assign(flow.piece_count + 1, 0);
  std::vector<u32> last_ends(flow.piece_count);
  flow.run([&](u32 record, Records::Crossing crossing, u32 target, std::span<const u32> pieces) {
    const u32 end = flow.place[record] + 1;
    if (target != Records::kOutside) {
      flow.jumps.push_back({end, flow.place[target], static_cast<u32>(pieces.size())});
      flow.jumpers.insert(flow.jumpers.end(), pieces.begin(), pieces.end());
      return;
    }
    for (const u32 piece : pieces) {
      walks.exits[piece] = {crossing.edge, crossing.rank++};
      last_ends[piece] = end;
    }
  });

  // A counting sort of the jumps by piece.
  for (const u32 piece : flow.jumpers) ++walks.first_slice[piece + 1];
  for (u32 piece = 0; piece < flow.piece_count; ++piece) walks.first_slice[piece + 1] += walks.first_slice[piece] + 1;
  walks.slices.resize(walks.first_slice.back());
  std::vector<Slice*> open;
  open.reserve(flow.piece_count);
  for (const Entrance& entrance : flow.entrances) {
    for (u32 i = 0; i < entrance.count; ++i) {
      open.push_back(&walks.slices[walks.first_slice[open.size()]]);
      open.back()->begin = flow.place[entrance.record];
    }
  }
  const u32* jumper = flow.jumpers.data();
  for (const Flow::Jump jump : flow.jumps) {
    for (const u32* const last = jumper + jump.pieces; jumper != last; ++jumper) {
      Slice* const slice = open[*jumper]++;
      slice[0].end = jump.end;
      slice[1].begin = jump.begin;
    }
  }
  for (u32 piece = 0; piece < flow.piece_count; ++piece) open[piece]->end = last_ends[piece];
  walks.spine = flow.spine;
  walks.place = flow.place;
  return walks;
}

std::vector<Records::Crossing> WalkKernel::exits(const Records& records) {
  flow_->prepare(records);
  std::vector<Records::Crossing> found(flow_->piece_count);
  flow_->run([&](u32, Records::Crossing crossing, u32 target, std::span<const u32> pieces) {
    if (target != Records::kOutside) return;
    for (const u32 piece : pieces) found[piece] = {crossing.edge, crossing.rank++};
  });
  return found;
}

std::vector<PieceSum> WalkKernel::sum(const Records& records, std::span<const u32> weights) {
  Flow& flow = *flow_;
  flow.prepare(records);
  std::vector<u64> before{0};  // the weight on the spine before each place
  before.reserve(flow.spine.size() + 1);
  for (const u32 record : flow.spine) before.push_back(before.back() + weights[record]);

  // A slice weighs `before[end] - before[begin]`; the two terms are added as they become known, modulo 2^64.
  std::vector<PieceSum> sums;
  sums.reserve(flow.piece_count);
  for (const Entrance& entrance : flow.entrances) {
    sums.insert(sums.end(), entrance.count, {{}, 0 - before[flow.place[entrance.record]], u64{entrance.record} << 32});
  }
  flow.run([&](u32 record, Records::Crossing crossing, u32 target, std::span<const u32> pieces) {
    constexpr u64 kOdd = 0x9E3779B97F4A7C15;
    const bool ends = target == Records::kOutside;
    const u64 change = before[flow.place[record] + 1] - (ends ? 0 : before[flow.place[target]]);
    const u64 mark = (crossing.edge + u64{1}) * kOdd;
    for (const u32 piece : pieces) {
      sums[piece].weight += change;
      sums[piece].fingerprint = std::rotl(sums[piece].fingerprint, 5) + mark;
    }
    if (!ends) return;
    for (const u32 piece : pieces) sums[piece].exit = {crossing.edge, crossing.rank++};
  });
  return sums;
}

}  // namespace pngr
