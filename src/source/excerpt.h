// The graph of some passes: their nodes, the links among those, and a path for each pass.
#pragma once
#include "io/scratch.h"
#include "source/source.h"

namespace pngr::source {

class Excerpt final : public Source {
 public:
  // `whole` must outlive this. Add at least one path, with at least one step, and then call `finish`.
  Excerpt(const Source& whole, const io::Path& scratch_dir)
      : whole_(&whole), scratch_dir_(scratch_dir), steps_(scratch_dir) {}
  void add_path(PathInfo path, std::span<const Handle> steps);
  void finish();

  [[nodiscard]] const std::string& file_name() const override { return whole_->file_name(); }
  [[nodiscard]] u64 file_size() const override { return whole_->file_size(); }
  [[nodiscard]] Digest sha256() const override { return whole_->sha256(); }
  void expect_unchanged() const override { whole_->expect_unchanged(); }
  [[nodiscard]] const std::vector<std::string>& reference_samples() const override {
    return whole_->reference_samples();
  }
  [[nodiscard]] const std::vector<PathInfo>& paths() const override { return paths_; }
  [[nodiscard]] PathCursor path_start(PathId path) const override;
  size_t read_steps(PathCursor& cursor, std::span<Handle> steps) const override;
  [[nodiscard]] NodeRange node_range() const override { return range_; }
  [[nodiscard]] bool has_node(NodeId node) const override { return range_.holds(node) && visits(node) != 0; }
  [[nodiscard]] u32 length(NodeId node) const override { return has_node(node) ? whole_->length(node) : 0; }
  void append_sequence(NodeId node, std::string& out) const override { whole_->append_sequence(node, out); }
  [[nodiscard]] u64 visits(NodeId node) const override { return visits_[node - range_.first]; }
  void append_successors(Handle handle, std::vector<Handle>& out) const override;
  [[nodiscard]] std::optional<Segment> segment(NodeId node) const override { return whole_->segment(node); }

 private:
  const Source* whole_;
  io::Path scratch_dir_;
  std::vector<PathInfo> paths_;
  io::ScratchStream steps_;       // as differences; each path ends with kPathEnd
  std::vector<u64> path_starts_;  // into `steps_`
  NodeRange range_{UINT64_MAX, 0};
  io::ScratchArray<u64> visits_;
};

}  // namespace pngr::source
