// Tells which path a position of the GBWT lies on, with no document-array samples.
// See docs/format-1.md, "How pngr names traversals".
#pragma once
#include "base/progress.h"
#include "graph/walk_kernel.h"
#include "source/packed_graph.h"
#include "source/source.h"

namespace pngr::encoder {

// The graph is flooded into blocks of some thousand nodes. The walk kernel gives the exit of each piece of each block,
// and chaining exits to entrances from each sequence's start labels them all. Only those labels are kept; a position
// inside a block is found by running the kernel on that block again, with its records cut there.
class SequenceLocator {
 public:
  // Covers the components that hold `seeds`. Both graphs must outlive this object.
  SequenceLocator(const source::Source& graph, const source::PackedGraph& packed, std::span<const NodeId> seeds,
                  unsigned threads, Progress& progress);

  // The sequence through each position: 2 * path id, plus 1 if the path is read backwards. The time is that of the
  // blocks that they lie in, so ask for many neighbours at once. Safe from many threads.
  [[nodiscard]] std::vector<u32> locate(std::span<const Position> positions) const;

 private:
  // Nodes with consecutive ids in one block.
  struct Stretch {
    source::NodeRange nodes;
    u32 block = 0;
  };
  // Consecutive occurrences at which pieces begin.
  struct Gate {
    Position first;
    u32 count = 0;
    u32 first_piece = 0;
  };
  // A block's pieces: where each begins, and where its sequence goes next.
  struct Pieces {
    std::vector<Gate> gates;               // by position
    std::vector<Position> outlets;         // for each edge that ends pieces, where its rank 0 lands
    std::vector<Records::Crossing> exits;  // for each piece; `edge` is a place in `outlets`

    [[nodiscard]] u32 piece_at(Position position) const;
    [[nodiscard]] Position after(u32 piece) const noexcept;
  };
  struct Block {
    std::vector<source::NodeRange> nodes;
    Pieces pieces;  // with only its gates once they are labelled
    std::vector<u32> sequences;
  };

  void flood(source::NodeRange range, std::span<const NodeId> seeds);
  void add_block(std::vector<NodeId>& nodes);
  [[nodiscard]] const Stretch* stretch_of(Handle handle) const noexcept;  // null if no block has it
  // Pieces also end where they would step on one of `cuts`.
  [[nodiscard]] Pieces find_pieces(const Block& block, std::span<const Handle> cuts) const;
  void chain(u64 sequence_count, Progress& progress);
  [[nodiscard]] std::vector<u32> label_inside(u32 block, const Pieces& cut) const;

  const source::PackedGraph* packed_;
  std::vector<Block> blocks_;
  std::vector<Stretch> stretches_;  // by id
};

}  // namespace pngr::encoder
