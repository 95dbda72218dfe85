// Writes the path membership extension: the catalog of paths, and the members of every tile's traversals.
#pragma once
#include "encoder/format1_writer.h"
#include "format1/membership_index.h"
#include "source/measured_path.h"

namespace pngr::encoder {

// After the writer's last tile. `paths` has the path of each manifest. The traversals come from the payloads as they
// were written.
void write_membership(const source::Source& graph, const source::PackedGraph& packed,
                      std::span<const source::MeasuredPath> paths, const Digest& source_sha256, const Options& options,
                      Format1Writer& writer, Progress& progress);

// Its first and last steps, for pages that come from elsewhere. The caller appends those between, and sums their
// totals.
[[nodiscard]] format1::MembershipIndex begin_membership(std::span<const PathInfo> paths, const Digest& source_sha256,
                                                        Format1Writer& writer);
void end_membership(format1::MembershipIndex& index, std::span<const format1::MemberSlot> slots, Format1Writer& writer);

}  // namespace pngr::encoder
