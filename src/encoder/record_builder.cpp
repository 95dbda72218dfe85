#include "encoder/record_builder.h"

#include <numeric>

#include "base/fail.h"
#include "encoder/suffix_array.h"

namespace pngr::encoder {
namespace {

constexpr u32 kOutside = Records::kOutside;
constexpr size_t kMostSteps = size_t{1} << 30;

}  // namespace

void RecordBuilder::begin(Tile& tile) {
  tile_ = &tile;
  arcs_.clear();
  shortcuts_.assign(tile.sides.size(), {});
  arc_numbers_.clear();
  steps_.clear();
  piece_starts_.clear();
}

u32 RecordBuilder::arc_of(Link link, u32 source, u32 target) {
  const auto [found, is_new] = arc_numbers_.try_emplace(link, static_cast<u32>(arcs_.size()));
  if (is_new) arcs_.push_back({link, source, target});
  return found->second;
}

u32 RecordBuilder::local_arc(u32 source, u32 target) {
  const Link link{tile_->handle(source), tile_->handle(target)};
  Shortcuts& known = shortcuts_[source];
  if (known.targets[1] != kOutside) return arc_of(link, source, target);
  const size_t free = known.targets[0] == kOutside ? 0 : 1;
  known.targets[free] = target;
  known.arcs[free] = static_cast<u32>(arcs_.size());
  arcs_.push_back({link, source, target});
  return known.arcs[free];
}

void RecordBuilder::add_piece(Handle from, std::span<const u32> records, Handle to) {
  const size_t start = steps_.size();
  if (start + records.size() >= kMostSteps) {
    fail(ErrorKind::limit, "paths visit the tile of node {} over {} times", tile_->nodes.ids[0], kMostSteps);
  }
  piece_starts_.push_back(static_cast<u32>(start));
  steps_.resize(start + records.size() + 1);
  u32* step = steps_.data() + start;
  const auto take = [&](u32 arc) {
    *step++ = arc;
    ++arcs_[arc].count;
  };
  u32 source = records.front();
  take(arc_of({from, tile_->handle(source)}, kOutside, source));
  for (const u32 target : records.subspan(1)) {
    const Shortcuts& known = shortcuts_[source];
    const size_t which = known.targets[0] == target ? 0 : 1;
    take(known.targets[which] == target ? known.arcs[which] : local_arc(source, target));
    source = target;
  }
  take(arc_of({tile_->handle(source), to}, source, kOutside));
}

// Gives each arc its stretch of its target's slots, and each edge its rank.
void RecordBuilder::lay_out_slots() {
  edge_order_.resize(arcs_.size());
  std::iota(edge_order_.begin(), edge_order_.end(), 0);
  std::ranges::sort(edge_order_, {}, [&](u32 arc) { return arcs_[arc].link; });
  first_slot_.assign(shortcuts_.size() + 1, 0);
  u32 source = kOutside;
  u32 rank = 0;
  for (const u32 number : edge_order_) {
    Arc& arc = arcs_[number];
    arc.rank = rank = arc.source == source ? rank + 1 : 0;
    source = arc.source;
    if (arc.target == kOutside) continue;
    arc.first_slot = first_slot_[arc.target];
    first_slot_[arc.target] += arc.count;
  }
  std::exclusive_scan(first_slot_.begin(), first_slot_.end(), first_slot_.begin(), 0U);
  inlets_.clear();
  for (Arc& arc : arcs_) {
    if (arc.source == kOutside) inlets_.push_back({arc.target, arc.first_slot, arc.count, arc.link.from});
    if (arc.target != kOutside) arc.first_slot += first_slot_[arc.target];
  }
  std::ranges::sort(inlets_, {}, [](const Inlet& inlet) { return std::pair(inlet.record, inlet.first_index); });
  std::erase_if(edge_order_, [&](u32 arc) { return arcs_[arc].source == kOutside; });
  slots_.assign(first_slot_.back(), 0);
}

void RecordBuilder::write_records(bool with_runs) {
  Records& records = tile_->records;
  records.clear();
  tile_->successors.clear();
  auto edge = edge_order_.begin();
  for (u32 record = 0; record < shortcuts_.size(); ++record) {
    for (; edge != edge_order_.end() && arcs_[*edge].source == record; ++edge) {
      const Arc& arc = arcs_[*edge];
      records.add_edge(arc.target, arc.target == kOutside ? 0 : arc.first_slot - first_slot_[arc.target]);
      tile_->successors.push_back(arc.link.to);
    }
    if (with_runs) {
      const auto [first, end] = run_ranges_[record];
      for (u32 run = first; run < end; ++run) records.add_run(runs_[run].rank, runs_[run].length);
    }
    records.end_record();
  }
}

void RecordBuilder::enter_pieces() {
  std::vector<u32> slots;
  slots.reserve(piece_starts_.size());
  for (const u32 start : piece_starts_) {
    Arc& inlet = arcs_[steps_[start]];
    slots.push_back(inlet.first_slot + inlet.filled++);
    slots_[slots.back()] = start + 1;
  }
  piece_order_.resize(slots.size());
  std::iota(piece_order_.begin(), piece_order_.end(), 0);
  std::ranges::sort(piece_order_, {}, [&](u32 piece) { return slots[piece]; });
}

// Takes the records in topological order, so that all occurrences of a record have come when its turn does.
void RecordBuilder::sweep() {
  const std::span<const u32> order = order_.sort(tile_->records, {});
  place_.resize(order.size());
  for (u32 place = 0; place < order.size(); ++place) place_[order[place]] = place;
  // For each place, one past the last place that has an edge back to it.
  std::vector<u32> cycle_ends(order.size());
  for (const Arc& arc : arcs_) {
    if (arc.source == kOutside || arc.target == kOutside || place_[arc.target] > place_[arc.source]) continue;
    cycle_ends[place_[arc.target]] = std::max(cycle_ends[place_[arc.target]], place_[arc.source] + 1);
  }
  runs_.clear();
  run_ranges_.resize(order.size());
  for (u32 place = 0, sorted_end = 0; place < order.size(); ++place) {
    if (place >= sorted_end && cycle_ends[place] != 0) {
      sorted_end = cycle_ends[place];
      for (u32 inner = place; inner < sorted_end; ++inner) sorted_end = std::max(sorted_end, cycle_ends[inner]);
      sort_cycle(order.subspan(place, sorted_end - place));
    }
    pass_on(order[place]);
  }
}

// Fills the slots of a strongly connected component. Those that are filled already are where pieces enter it. Each
// piece's stretch inside is written backwards and closed by a symbol of its own, and the symbols ascend with the
// handles that they stand for. The order of the suffixes is then the order of the occurrences.
void RecordBuilder::sort_cycle(std::span<const u32> members) {
  struct Symbol {
    Handle handle;
    u32 record;
    u32 step;  // where a piece enters; 0 if the symbol is a record's
  };
  std::vector<Symbol> alphabet;
  size_t size = 0;
  for (const u32 record : members) {
    alphabet.push_back({tile_->handle(record), record, 0});
    for (const u32 step : slots_of(record)) {
      if (step != 0) alphabet.push_back({arcs_[steps_[step - 1]].link.from, record, step});
    }
    size += slots_of(record).size();
  }
  std::ranges::stable_sort(alphabet, {}, &Symbol::handle);
  symbol_of_.resize(place_.size());
  for (u32 symbol = 0; symbol < alphabet.size(); ++symbol) {
    if (alphabet[symbol].step == 0) symbol_of_[alphabet[symbol].record] = symbol;
  }

  size += alphabet.size() - members.size();
  std::vector<u32> symbols(size);
  std::vector<u32> steps(size);
  const u32 last_place = place_[members.back()];
  for (u32 symbol = 0; symbol < alphabet.size(); ++symbol) {
    u32 step = alphabet[symbol].step;
    if (step == 0) continue;
    symbols[--size] = symbol;
    for (u32 record = alphabet[symbol].record; record != kOutside && place_[record] <= last_place; ++step) {
      symbols[--size] = symbol_of_[record];
      steps[size] = step;
      record = arcs_[steps_[step]].target;
    }
  }
  const std::vector<u32> sorted = suffix_array(symbols, static_cast<u32>(alphabet.size()));
  auto suffix = sorted.begin();
  for (const Symbol& symbol : alphabet) {
    if (symbol.step != 0) {
      ++suffix;
      continue;
    }
    for (u32& slot : slots_of(symbol.record)) slot = steps[*suffix++];
  }
}

// Finds the runs of a record, and hands each one's occurrences to its target. In a cycle that repeats what is there.
void RecordBuilder::pass_on(u32 record) {
  const std::span<const u32> slots = slots_of(record);
  const bool one_edge = tile_->records.edges_of(record).size() == 1;
  const auto first_run = static_cast<u32>(runs_.size());
  for (size_t begin = 0, end = 0; begin < slots.size(); begin = end) {
    const u32 number = steps_[slots[begin]];
    end = one_edge ? slots.size() : begin + 1;
    while (end < slots.size() && steps_[slots[end]] == number) ++end;
    Arc& arc = arcs_[number];
    runs_.push_back({arc.rank, static_cast<u32>(end - begin)});
    if (arc.target == kOutside) continue;
    u32* out = slots_.data() + arc.first_slot + arc.filled;
    for (const u32 step : slots.subspan(begin, end - begin)) *out++ = step + 1;
    arc.filled += static_cast<u32>(end - begin);
  }
  run_ranges_[record] = {first_run, static_cast<u32>(runs_.size())};
}

std::vector<u32> RecordBuilder::exit_order() const {
  std::vector<std::pair<u32, u32>> exits;  // an arc and a piece
  const auto is_exit = [](const Records::Edge& edge) { return edge.target == kOutside; };
  for (u32 record = 0; record < shortcuts_.size(); ++record) {
    if (std::ranges::none_of(tile_->records.edges_of(record), is_exit)) continue;
    for (u32 slot = first_slot_[record]; slot < first_slot_[record + 1]; ++slot) {
      const u32 step = slots_[slot];
      if (arcs_[steps_[step]].target != kOutside) continue;
      exits.emplace_back(steps_[step], std::ranges::upper_bound(piece_starts_, step) - piece_starts_.begin() - 1);
    }
  }
  std::ranges::stable_sort(exits, {}, &std::pair<u32, u32>::first);
  std::vector<u32> pieces(exits.size());
  std::ranges::transform(exits, pieces.begin(), &std::pair<u32, u32>::second);
  return pieces;
}

void RecordBuilder::finish() {
  lay_out_slots();
  write_records(false);
  enter_pieces();
  sweep();
  write_records(true);
}

}  // namespace pngr::encoder
