#include "encoder/sequence_locator.h"

#include <map>
#include <utility>

#include "base/fail.h"
#include "graph/node_table.h"
#include "io/parallel.h"

namespace pngr::encoder {
namespace {

constexpr size_t kBlockNodes = 4096;
constexpr u32 kUnlabelled = UINT32_MAX;

[[noreturn]] void broken_at(Handle handle) { corrupt("the paths through node {} do not join up", node_of(handle)); }

void label(u32& piece, u32 sequence, Handle handle) {
  if (std::exchange(piece, sequence) != kUnlabelled) broken_at(handle);
}

// Both records of each node of a block. Keeps its memory from block to block.
struct BlockRecords {
  NodeTable nodes;  // only their ids
  Records records;
  std::vector<Position> landings;  // for each edge, where its rank 0 lands
  std::vector<u8> is_cut;          // for each record

  void load(const source::PackedGraph& packed, std::span<const source::NodeRange> ranges,
            std::span<const Handle> cuts) {
    nodes.ids.clear();
    for (const source::NodeRange range : ranges) {
      for (NodeId id = range.first; id < range.end; ++id) nodes.ids.push_back(id);
    }
    is_cut.assign(size_t{2} * nodes.size(), 0);
    for (const Handle cut : cuts) is_cut.at(record_of(cut, 0)) = 1;
    records.clear();
    landings.clear();
    for (u32 node = 0; node < nodes.size(); ++node) {
      for (const Bytes bytes : packed.records(nodes.ids[node])) add_record(PackedRecord(bytes), node);
    }
  }

  [[nodiscard]] u32 record_of(Handle handle, u32 near) const noexcept {
    const std::optional<u32> node = nodes.find(node_of(handle), near);
    return node ? (2 * *node) + (handle % 2) : Records::kOutside;
  }

  void add_record(PackedRecord packed, u32 node) {
    packed.successors([&](Handle successor, u64 first_index) {
      const u32 target = record_of(successor, node);
      if (target == Records::kOutside || is_cut[target] != 0) {
        records.add_edge(Records::kOutside, 0);
      } else {
        records.add_edge(target, static_cast<u32>(std::min<u64>(first_index, UINT32_MAX)));
      }
      landings.push_back({successor, first_index});
    });
    packed.runs([&](u32 rank, u64 length) {
      records.add_run(rank, length);
      return true;
    });
    records.end_record();
  }
};

}  // namespace

u32 SequenceLocator::Pieces::piece_at(Position position) const {
  const auto end_of = [](const Gate& gate) { return std::pair(gate.first.handle, gate.first.index + gate.count); };
  const auto gate = std::ranges::upper_bound(gates, std::pair(position.handle, position.index), {}, end_of);
  if (gate == gates.end() || gate->first.handle != position.handle || gate->first.index > position.index) {
    broken_at(position.handle);
  }
  return gate->first_piece + static_cast<u32>(position.index - gate->first.index);
}

Position SequenceLocator::Pieces::after(u32 piece) const noexcept {
  const Position outlet = outlets[exits[piece].edge];
  return {outlet.handle, outlet.index + exits[piece].rank};
}

SequenceLocator::SequenceLocator(const source::Source& graph, const source::PackedGraph& packed,
                                 std::span<const NodeId> seeds, unsigned threads, Progress& progress)
    : packed_(&packed) {
  progress.phase("path_membership_blocks", 0, "blocks");
  flood(graph.node_range(), seeds);
  progress.phase("path_membership_blocks", blocks_.size(), "blocks");
  io::parallel_for(blocks_.size(), threads, [&](size_t number, unsigned) {
    Block& block = blocks_[number];
    block.pieces = find_pieces(block, {});
    block.sequences.assign(block.pieces.exits.size(), kUnlabelled);
    progress.advance(1);
  });
  chain(u64{2} * graph.paths().size(), progress);
}

// Each block grows breadth first from one node, so that few paths cross its border however the ids are ordered.
void SequenceLocator::flood(source::NodeRange range, std::span<const NodeId> seeds) {
  std::vector<bool> taken(range.size());
  std::vector<NodeId> starts(seeds.rbegin(), seeds.rend());
  std::vector<NodeId> block;
  const auto offer = [&](NodeId node) {
    if (!range.holds(node)) corrupt("a record leads to node {}, which does not exist", node);
    if (taken[node - range.first]) return;
    taken[node - range.first] = block.size() < kBlockNodes;
    (block.size() < kBlockNodes ? block : starts).push_back(node);
  };
  for (size_t next = 0; !starts.empty();) {
    const NodeId start = starts.back();
    starts.pop_back();
    for (offer(start); next < block.size(); ++next) {
      for (const Bytes record : packed_->records(block[next])) {
        PackedRecord(record).successors([&](Handle successor, u64) {
          if (successor != kPathEnd) offer(node_of(successor));
        });
      }
    }
    if (block.size() < kBlockNodes && !starts.empty()) continue;
    add_block(block);
    block.clear();
    next = 0;
  }
  std::ranges::sort(stretches_, {}, [](const Stretch& stretch) { return stretch.nodes.first; });
}

void SequenceLocator::add_block(std::vector<NodeId>& nodes) {
  std::ranges::stable_sort(nodes);
  const auto number = static_cast<u32>(blocks_.size());
  std::vector<source::NodeRange>& ranges = blocks_.emplace_back().nodes;
  for (const NodeId node : nodes) {
    if (ranges.empty() || ranges.back().end != node) ranges.push_back({node, node});
    ++ranges.back().end;
  }
  for (const source::NodeRange range : ranges) stretches_.push_back({range, number});
}

const SequenceLocator::Stretch* SequenceLocator::stretch_of(Handle handle) const noexcept {
  const auto found = std::ranges::upper_bound(stretches_, node_of(handle), {},
                                              [](const Stretch& stretch) { return stretch.nodes.end; });
  return found != stretches_.end() && found->nodes.holds(node_of(handle)) ? &*found : nullptr;
}

SequenceLocator::Pieces SequenceLocator::find_pieces(const Block& block, std::span<const Handle> cuts) const {
  thread_local BlockRecords loaded;
  thread_local WalkKernel kernel;
  loaded.load(*packed_, block.nodes, cuts);
  const Records& records = loaded.records;
  Pieces pieces{.exits = kernel.exits(records)};

  std::vector<u32> outlet_of(records.edges.size());
  for (size_t edge = 0; edge < outlet_of.size(); ++edge) {
    if (records.edges[edge].target != Records::kOutside) continue;
    outlet_of[edge] = static_cast<u32>(pieces.outlets.size());
    pieces.outlets.push_back(loaded.landings[edge]);
  }
  for (Records::Crossing& exit : pieces.exits) exit.edge = outlet_of[exit.edge];
  for (u32 piece = 0; const Entrance& entrance : kernel.entrances()) {
    const Handle handle = (2 * loaded.nodes.ids[entrance.record / 2]) + (entrance.record % 2);
    pieces.gates.push_back({{handle, entrance.first_index}, entrance.count, piece});
    piece += entrance.count;
  }
  return pieces;
}

// No sequence is endless, since no piece takes a second label.
void SequenceLocator::chain(u64 sequence_count, Progress& progress) {
  progress.phase("path_membership_chain", sequence_count, "sequences");
  for (u32 sequence = 0; sequence < sequence_count; ++sequence) {
    Position at = packed_->sequence_start(sequence);
    while (const Stretch* stretch = stretch_of(at.handle)) {
      Block& block = blocks_[stretch->block];
      const u32 piece = block.pieces.piece_at(at);
      label(block.sequences[piece], sequence, at.handle);
      at = block.pieces.after(piece);
    }
    progress.advance(1);
  }
  for (Block& block : blocks_) block.pieces = {std::move(block.pieces.gates)};
}

std::vector<u32> SequenceLocator::label_inside(u32 block, const Pieces& cut) const {
  const auto is_inside = [&](Handle handle) {
    const Stretch* const stretch = stretch_of(handle);
    return stretch != nullptr && stretch->block == block;
  };
  std::vector<u8> stays(cut.outlets.size());
  std::ranges::transform(cut.outlets, stays.begin(), is_inside, &Position::handle);

  std::vector<u32> sequences(cut.exits.size(), kUnlabelled);
  for (const Gate& gate : blocks_[block].pieces.gates) {
    for (u32 index = 0; index < gate.count; ++index) {
      Position at{gate.first.handle, gate.first.index + index};
      for (bool inside = true; inside;) {
        const u32 piece = cut.piece_at(at);
        label(sequences[piece], blocks_[block].sequences[gate.first_piece + index], at.handle);
        inside = stays[cut.exits[piece].edge] != 0;
        at = cut.after(piece);
      }
    }
  }
  return sequences;
}

std::vector<u32> SequenceLocator::locate(std::span<const Position> positions) const {
  std::map<u32, std::vector<size_t>> by_block;
  for (size_t item = 0; item < positions.size(); ++item) {
    const Stretch* const stretch = stretch_of(positions[item].handle);
    if (stretch == nullptr) broken_at(positions[item].handle);
    by_block[stretch->block].push_back(item);
  }
  std::vector<u32> found(positions.size());
  for (const auto& [block, items] : by_block) {
    std::vector<Handle> cuts;
    for (const size_t item : items) {
      if (cuts.empty() || cuts.back() != positions[item].handle) cuts.push_back(positions[item].handle);
    }
    const Pieces cut = find_pieces(blocks_[block], cuts);
    const std::vector<u32> sequences = label_inside(block, cut);
    for (const size_t item : items) {
      found[item] = sequences[cut.piece_at(positions[item])];
      if (found[item] == kUnlabelled) broken_at(positions[item].handle);
    }
  }
  return found;
}

}  // namespace pngr::encoder
