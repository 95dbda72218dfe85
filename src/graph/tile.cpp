#include "graph/tile.h"

#include "base/fail.h"
#include "graph/walk_kernel.h"

namespace pngr {

WalkedTile walk_tile(NamedTile tile, WalkKernel& kernel) {
  WalkedTile walked;
  static_cast<NamedTile&>(walked) = std::move(tile);
  walked.walks = kernel.trace(walked.records);
  const Walks& walks = walked.walks;
  if (walks.size() != walked.pieces.size()) {
    corrupt("its records hold {} pieces, but it names {}", walks.size(), walked.pieces.size());
  }

  std::vector<u32>& offsets = walked.spine_offsets;
  offsets.reserve(walks.spine.size() + 1);
  offsets.push_back(0);
  for (const u32 record : walks.spine) offsets.push_back(offsets.back() + walked.length(record));

  walked.piece_lengths.reserve(walks.size());
  for (u32 piece = 0; piece < walks.size(); ++piece) {
    u64 length = 0;
    for (const Slice slice : walks.slices_of(piece)) length += offsets[slice.end] - offsets[slice.begin];
    walked.piece_lengths.push_back(length);
  }
  walked.piece_inlets.reserve(walks.size());
  for (u32 inlet = 0; inlet < walked.inlets.size(); ++inlet) {
    walked.piece_inlets.insert(walked.piece_inlets.end(), walked.inlets[inlet].count, inlet);
  }
  return walked;
}

}  // namespace pngr
