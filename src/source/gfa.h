// A GFA file, read once into scratch files. See docs/inputs.md, "GFA".
#pragma once
#include "source/gfa_nodes.h"
#include "source/link_table.h"

namespace pngr::source {

// Opening reads and checks the whole file, which may be a pipe. Every error names the file and the line.
class Gfa final : public Source {
 public:
  Gfa(io::File file, const OpenOptions& options, Progress& progress);

  [[nodiscard]] const GfaFacts& facts() const noexcept { return scan_.facts; }

  [[nodiscard]] const std::string& file_name() const override { return scan_.file_name; }
  [[nodiscard]] u64 file_size() const override { return scan_.file_size; }
  [[nodiscard]] Digest sha256() const override { return scan_.sha256; }
  void expect_unchanged() const override {}  // it was unchanged at the end of the one read
  [[nodiscard]] const std::vector<std::string>& reference_samples() const override { return scan_.reference_samples; }
  [[nodiscard]] const std::vector<PathInfo>& paths() const override { return paths_; }
  [[nodiscard]] PathCursor path_start(PathId path) const override;
  size_t read_steps(PathCursor& cursor, std::span<Handle> steps) const override;
  [[nodiscard]] NodeRange node_range() const override { return nodes_.range(); }
  [[nodiscard]] bool has_node(NodeId node) const override { return nodes_.length(node) != 0; }
  [[nodiscard]] u32 length(NodeId node) const override { return nodes_.length(node); }
  void append_sequence(NodeId node, std::string& out) const override { out += nodes_.sequence(node); }
  [[nodiscard]] u64 visits(NodeId node) const override { return visits_[node - nodes_.range().first]; }
  void append_successors(Handle handle, std::vector<Handle>& out) const override {
    links_.append_successors(handle, out);
  }
  [[nodiscard]] std::optional<Segment> segment(NodeId node) const override;

 private:
  struct Resolved;

  void resolve_links(const io::Path& scratch_dir);
  [[nodiscard]] std::vector<u64> resolve_paths(const OpenOptions& options, Progress& progress);
  [[nodiscard]] Resolved resolve_chunk(const StepChunk& chunk) const;
  void enter_chunk(PathCursor& cursor, size_t chunk) const;

  GfaScan scan_;
  GfaNodes nodes_;
  LinkTable links_;
  io::ScratchArray<u64> visits_;
  std::vector<PathInfo> paths_;
};

}  // namespace pngr::source
