// Builds a tile's records from its pieces, given step by step. See docs/inputs.md, "From steps to records".
#pragma once
#include <unordered_map>

#include "graph/record_order.h"
#include "graph/tile.h"

namespace pngr::encoder {

// A record's occurrences are ordered by the handle that they come from, then by their order there; those of one inlet
// stay in the order in which their pieces were added. Time is linear in the steps, whatever cycles there are.
// Keeps its working memory between tiles.
class RecordBuilder {
 public:
  // `tile` has its nodes and sides, and no records yet. It is in use until `finish`.
  void begin(Tile& tile);
  // `records` is not empty. The handles before and after the piece are kPathEnd or have no record in the tile.
  void add_piece(Handle from, std::span<const u32> records, Handle to);
  // Gives the tile its records and successors.
  void finish();

  // After `finish`: by record, then by first index. `from_tile` is not set.
  [[nodiscard]] std::span<const Inlet> inlets() const noexcept { return inlets_; }
  // After `finish`: for each piece as the tile numbers them, how many were added before it.
  [[nodiscard]] std::span<const u32> piece_order() const noexcept { return piece_order_; }
  // After `finish`: the same numbers, by the edge that ends each piece and then by the order in which they take it.
  [[nodiscard]] std::vector<u32> exit_order() const;

 private:
  // An edge or an inlet.
  struct Arc {
    Link link;
    u32 source;  // a record, or kOutside; so is `target`
    u32 target;
    u32 count = 0;
    u32 rank = 0;  // among the edges of its source
    u32 first_slot = 0;
    u32 filled = 0;
  };
  // The first two local edges of a record, which spare most steps the hash table.
  struct Shortcuts {
    std::array<u32, 2> targets{Records::kOutside, Records::kOutside};
    std::array<u32, 2> arcs{};
  };
  struct Run {
    u32 rank;
    u32 length;
  };
  struct LinkHash {
    size_t operator()(Link link) const noexcept { return (link.from * 0x9E3779B97F4A7C15) + link.to; }
  };

  u32 arc_of(Link link, u32 source, u32 target);
  u32 local_arc(u32 source, u32 target);
  void lay_out_slots();
  void write_records(bool with_runs);
  void enter_pieces();
  void sweep();
  void sort_cycle(std::span<const u32> members);
  void pass_on(u32 record);
  [[nodiscard]] std::span<u32> slots_of(u32 record) noexcept {
    return {slots_.data() + first_slot_[record], slots_.data() + first_slot_[record + 1]};
  }

  Tile* tile_ = nullptr;
  std::vector<Arc> arcs_;
  std::vector<Shortcuts> shortcuts_;
  std::unordered_map<Link, u32, LinkHash> arc_numbers_;
  std::vector<u32> steps_;         // for each piece, its inlet and then the edge that leaves each step
  std::vector<u32> piece_starts_;  // into `steps_`
  std::vector<u32> slots_;         // for each occurrence of each record, its place in `steps_`; 0 until it is known
  std::vector<u32> first_slot_;    // for each record, and one more
  std::vector<u32> edge_order_;    // the arcs that have a source, by source and then by successor
  std::vector<u32> place_;         // of each record in the sweep
  std::vector<u32> symbol_of_;     // of each record of a cycle
  std::vector<Run> runs_;
  std::vector<std::pair<u32, u32>> run_ranges_;  // for each record
  RecordOrder order_;
  std::vector<Inlet> inlets_;
  std::vector<u32> piece_order_;
};

}  // namespace pngr::encoder
