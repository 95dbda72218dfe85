// The nodes that a GFA's segments become.
#pragma once
#include "source/gfa_scan.h"

namespace pngr::source {

// Numbers serve as ids if all names are numbers, none too far from the rest, and no segment has to be cut. Otherwise
// all nodes are numbered from 1 in the order of the S lines, as in a GBZ.
class GfaNodes {
 public:
  // The handles that a step enters and leaves a segment by. They differ if the segment was cut.
  struct Ends {
    Handle first;
    Handle last;
  };

  // Keeps views of the scan's segments and texts. Two segments of one name are a `corrupt` error.
  GfaNodes(const GfaScan& scan, const OpenOptions& options);

  [[nodiscard]] bool renumbered() const noexcept { return first_nodes_.size() != 0; }
  [[nodiscard]] NodeRange range() const noexcept { return range_; }
  [[nodiscard]] u32 length(NodeId node) const noexcept {
    return range_.holds(node) ? lengths_[node - range_.first] : 0;
  }
  [[nodiscard]] std::string_view sequence(NodeId node) const noexcept;
  [[nodiscard]] Segment segment(NodeId node) const;

  [[nodiscard]] Ends ends(u32 segment, bool reverse) const noexcept;
  // A `corrupt` error if there is no such segment. `near` is the segment last found, which speeds up the search.
  [[nodiscard]] Ends find(const NamedStep& step, u32& near) const {
    if (renumbered()) return search(step, near);
    if (length(step.name.number) == 0) missing(step.name);
    const Handle handle = handle_of(step.name.number, step.reverse);
    return {handle, handle};
  }

 private:
  [[nodiscard]] std::optional<NodeRange> range_of_names() const;
  void keep_numbers(const GfaScan& scan);
  void renumber(const GfaScan& scan, const io::Path& scratch_dir);
  void make_arrays(NodeRange range, const io::Path& scratch_dir);
  [[nodiscard]] SegmentName name(u32 segment) const noexcept;
  [[nodiscard]] u64 offset(NodeId node, u32 segment) const noexcept;
  [[nodiscard]] u32& slot(const SegmentName& wanted) const noexcept;
  [[nodiscard]] Ends search(const NamedStep& step, u32& near) const;
  [[noreturn]] static void missing(const SegmentName& name);
  [[noreturn]] void repeated(const GfaScan& scan, u32 first, u32 second) const;

  std::span<const SegmentLine> segments_;
  std::string_view texts_;
  u32 max_length_;
  NodeRange range_;
  io::ScratchArray<u32> lengths_;      // for each id
  io::ScratchArray<u32> segment_of_;   // for each id
  io::ScratchArray<u32> first_nodes_;  // if renumbered: for each segment, and one more
  io::ScratchArray<u32> slots_;        // if renumbered: a hash table of segments, each plus 1
};

}  // namespace pngr::source
