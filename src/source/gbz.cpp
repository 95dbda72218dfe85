#include "source/gbz.h"

#include "base/fail.h"
#include "io/sha256.h"

namespace pngr::source {
namespace {

constexpr u64 kLongestSegmentName = 4096;  // each node of the segment gets a copy

// One word for a position. It is exact while handles and indexes are below 2^32, as in every real GBZ.
u64 landmark_of(Position position) noexcept { return std::rotl(position.index, 32) ^ position.handle; }

}  // namespace

void Gbz::bad_handle(Handle handle) const {
  corrupt("a record leads to node {}, but the ids run from {} to {}", node_of(handle), nodes_.first, nodes_.end - 1);
}

Bytes Gbz::record(Handle handle) const {
  const auto [start, end] = record_starts_.values<2>(handle - handle_offset_, record_data_.size());
  if (start >= end || end > record_data_.size()) corrupt("the record of node {} is misplaced", node_of(handle));
  return record_data_.subspan(start, end - start);
}

std::array<Bytes, 2> Gbz::records(NodeId node) const {
  const auto [start, middle, end] = record_starts_.values<3>((2 * node) - handle_offset_, record_data_.size());
  if (start >= middle || middle >= end || end > record_data_.size()) {
    corrupt("the records of node {} are misplaced", node);
  }
  return {record_data_.subspan(start, middle - start), record_data_.subspan(middle, end - middle)};
}

Digest Gbz::sha256() const {
  const std::optional<Digest> known = sections_->source_sha256();
  return known ? *known : io::sha256_of(file_.file());
}

PathCursor Gbz::path_start(PathId path) const {
  const Position first = sequence_start(u64{2} * path);
  return {first.handle, first.index, 0};
}

size_t Gbz::read_steps(PathCursor& cursor, std::span<Handle> steps) const {
  Position at{cursor.handle, cursor.index};
  size_t count = 0;
  at_place([&] { return text("at node {}", node_of(at.handle)); },
           [&] {
             while (count < steps.size() && at.handle != kPathEnd) {
               steps[count++] = at.handle;
               const Position next = follow_record(record(at.handle), at.index);
               if (next.handle != kPathEnd) expect_handle(next.handle);
               // Brent's cycle test: compare with where the path was at the last power of two.
               if (std::has_single_bit(cursor.steps + count)) cursor.landmark = landmark_of(at);
               if (landmark_of(next) == cursor.landmark && next.handle != kPathEnd) corrupt("a path never ends");
               at = next;
             }
           });
  cursor = {at.handle, at.index, cursor.steps + count, cursor.landmark};
  if (cursor.steps > facts_.steps) corrupt("a path has more steps than the header counts for all paths");
  return count;
}

// A missing node's records have no successors.
bool Gbz::has_node(NodeId node) const { return nodes_.holds(node) && record(2 * node)[0] != 0; }

u32 Gbz::length(NodeId node) const {
  const u64 bases = sequences_.extent(node - nodes_.first).length();
  if (bases == 0 || bases > UINT32_MAX) corrupt("node {} has a sequence of {} bases", node, bases);
  return static_cast<u32>(bases);
}

void Gbz::append_sequence(NodeId node, std::string& out) const {
  const size_t before = out.size();
  sequences_.append(node - nodes_.first, out);
  if (out.size() == before) corrupt("node {} has no sequence", node);
}

u64 Gbz::visits(NodeId node) const {
  PackedRecord packed(record(2 * node));
  packed.successors([](Handle, u64) {});
  return packed.count();
}

void Gbz::append_successors(Handle handle, std::vector<Handle>& out) const {
  PackedRecord(record(handle)).successors([&](Handle successor, u64) {
    if (successor == kPathEnd) return;
    expect_handle(successor);
    out.push_back(successor);
  });
}

std::optional<Segment> Gbz::segment(NodeId node) const {
  if (!facts_.has_translation) return std::nullopt;
  const u64 count = segment_starts_.count_up_to(node);
  if (count == 0) corrupt("node {} belongs to no segment", node);
  const auto [first, end] = segment_starts_.values<2>(count - 1, segment_starts_.universe());
  if (first < nodes_.first || first > node || node >= end) corrupt("node {} belongs to no segment", node);
  if (const u64 letters = segment_names_.extent(count - 1).length(); letters > kLongestSegmentName) {
    fail(ErrorKind::limit, "a segment's name has {} bytes, and the limit is {}", letters, kLongestSegmentName);
  }
  const auto start_of = [&](NodeId id) { return sequences_.extent(id - nodes_.first).start; };
  return Segment{segment_names_[count - 1], start_of(node) - start_of(first), node + 1 == end};
}

}  // namespace pngr::source
