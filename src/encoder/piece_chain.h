// Names the pieces of a GBZ's tiles by chaining each one's exit to the next one's inlet, from each path's start. This
// needs no document-array samples. See docs/architecture.md, "Naming pieces".
#pragma once
#include "encoder/tile_maker.h"
#include "source/gbz.h"

namespace pngr::encoder {

class PieceChain {
 public:
  PieceChain(const source::Gbz& graph, const Partition& partition);

  // Call for each tile, from any thread. `first_indexes` has the GBZ's own for each edge of the tile.
  void add_tile(const NamedTile& tile, std::span<const PieceSum> sums, std::span<const u64> first_indexes);
  // Once all tiles are added. Records that no set of paths gives are a `corrupt` error.
  void name_pieces(unsigned threads, const RouteSink& sink);
  // Once for each tile, after `name_pieces`; from any thread.
  [[nodiscard]] std::vector<Piece> take_pieces(u32 tile);

 private:
  static constexpr u32 kNone = UINT32_MAX;

  // A piece, by its tile's number in the partition and its own.
  struct PieceAt {
    u32 tile = kNone;
    u32 piece = 0;
  };
  struct Entry {
    Handle handle;
    Inlet inlet;
    u32 first_piece;
    u32 first_strand = kNone;  // unless its pieces go on from others
  };
  struct Outlet {
    Link link;
    u64 first_index;
    u32 count;
    PieceAt next;  // where rank 0 goes on; no tile if the path ends or turns against the stored direction
  };
  // How a piece ends. Once it has a name, that takes the same place, since there may be many millions.
  struct Hop {
    u32 outlet;
    u32 rank;
    u64 bases;
  };
  struct TileLinks {
    std::vector<Entry> entries;   // by handle, then by first index
    std::vector<Outlet> outlets;  // by link
    std::vector<Hop> hops;
  };
  struct StrandEnd {
    u32 tile;
    u32 outlet;
    u32 rank;
    auto operator<=>(const StrandEnd&) const = default;
  };
  // A longest stretch of a sequence on stored handles.
  struct Strand {
    PieceAt first;
    std::vector<PieceAt> pieces;
    StrandEnd end{};
  };
  // A stretch of a path between two changes of direction.
  struct Leg {
    u32 strand = kNone;     // that spells it; for a mirrored leg, found last
    bool mirrored = false;  // the sequence is on the handles that are not stored, so the strand runs the other way
    StrandEnd lowest{};     // a mirrored leg is spelled by any strand that ends on `ranks` ranks from here
    u32 ranks = 0;
  };
  struct Course {
    bool backwards = false;  // the legs are those of the path's reverse sequence
    std::vector<Leg> legs;
  };

  void join_outlets(u32 tile);
  [[nodiscard]] const Entry& entry_from(Link link) const;
  void start_strands();
  void follow_strands(std::span<Strand> strands) const;
  [[nodiscard]] u32 strand_at(Position position, Handle from) const;
  [[nodiscard]] bool follow_sequence(u64 sequence, u64 budget, std::vector<Leg>& legs) const;
  void find_mirror(Handle before, std::span<const Handle> steps, Handle after, Leg& leg) const;
  [[nodiscard]] Course course_of(PathId path) const;
  void match_mirrors(std::vector<Course>& courses) const;
  void name_course(size_t index, const Course& course, const RouteSink& sink);

  const source::Gbz& graph_;
  const Partition& partition_;
  std::vector<TileLinks> tiles_;
  std::vector<Strand> strands_;
};

}  // namespace pngr::encoder
