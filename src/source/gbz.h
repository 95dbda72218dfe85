// A GBZ file of version 1, 2 or 3, read in place. Bytes: docs/inputs.md, "GBZ".
#pragma once
#include <map>
#include <memory>

#include "base/progress.h"
#include "graph/packed_record.h"
#include "io/mapped_file.h"
#include "source/source.h"
#include "source/succinct.h"

namespace pngr::source {

// The zstd sections of GBZ 2 and 3 cannot be read at random, so they are unpacked once. This says where to.
class SectionStore {
 public:
  SectionStore() = default;
  SectionStore(const SectionStore&) = delete;
  SectionStore& operator=(const SectionStore&) = delete;
  virtual ~SectionStore() = default;
  // The `size` bytes that `packed` decodes to, valid as long as this store. `name` is "records" or "sequences".
  virtual Bytes unpack(std::string_view name, Bytes packed, u64 size) = 0;
  // What a source cache knows from an earlier run.
  [[nodiscard]] virtual std::optional<Bytes> kept(std::string_view /*name*/) const { return std::nullopt; }
  [[nodiscard]] virtual std::optional<Digest> source_sha256() const { return std::nullopt; }
};

// What `inspect` shows beyond the graph itself.
struct GbzFacts {
  u32 version = 0;
  u64 node_count = 0;
  u64 steps = 0;  // of all paths, in one direction
  bool has_path_names = false;
  bool has_translation = false;
  std::map<std::string, std::string> container_tags;
  std::map<std::string, std::string> gbwt_tags;
};

// Opening checks the layout; a record is checked when it is used. Damage is a `corrupt` error, which callers explain
// with `explain_damage`. A file without path names gets generic ones: "path_0", "path_1" and so on.
class Gbz final : public Source {
 public:
  [[nodiscard]] static bool has_magic(Bytes first_bytes) noexcept;

  Gbz(io::File file, std::unique_ptr<SectionStore> sections);

  [[nodiscard]] const GbzFacts& facts() const noexcept { return facts_; }
  [[nodiscard]] const io::MappedFile& mapped_file() const noexcept { return file_; }
  [[nodiscard]] const SectionStore& store() const noexcept { return *sections_; }
  [[nodiscard]] Bytes locate_samples() const noexcept { return locate_samples_; }  // unchecked; empty if absent
  // The packed record of a handle in `node_range()`.
  [[nodiscard]] Bytes record(Handle handle) const;
  // The records of both handles of a node, forward first: cheaper than two calls of `record`.
  [[nodiscard]] std::array<Bytes, 2> records(NodeId node) const;
  // The first step of GBWT sequence `s`. Path p is sequence 2p, and 2p + 1 read backwards.
  [[nodiscard]] Position sequence_start(u64 sequence) const { return sequence_starts_[sequence]; }
  // A `corrupt` error unless `handle` lies in `node_range()`.
  void expect_handle(Handle handle) const {
    if (!nodes_.holds(node_of(handle))) bad_handle(handle);
  }

  [[nodiscard]] const std::string& file_name() const override { return file_.file().name(); }
  [[nodiscard]] u64 file_size() const override { return file_.bytes().size(); }
  [[nodiscard]] Digest sha256() const override;
  void expect_unchanged() const override { file_.expect_unchanged(); }
  [[nodiscard]] const std::vector<std::string>& reference_samples() const override { return reference_samples_; }
  [[nodiscard]] const std::vector<PathInfo>& paths() const override { return paths_; }
  [[nodiscard]] PathCursor path_start(PathId path) const override;
  size_t read_steps(PathCursor& cursor, std::span<Handle> steps) const override;
  [[nodiscard]] NodeRange node_range() const override { return nodes_; }
  [[nodiscard]] bool has_node(NodeId node) const override;
  [[nodiscard]] u32 length(NodeId node) const override;
  void append_sequence(NodeId node, std::string& out) const override;
  [[nodiscard]] u64 visits(NodeId node) const override;
  void append_successors(Handle handle, std::vector<Handle>& out) const override;
  [[nodiscard]] std::optional<Segment> segment(NodeId node) const override;

 private:
  void read_gbwt(ByteReader& in, std::string_view& part);
  void read_sequence_starts(u64 count);
  void read_graph(ByteReader& in, std::string_view& part);
  [[noreturn]] void bad_handle(Handle handle) const;

  io::MappedFile file_;
  std::unique_ptr<SectionStore> sections_;
  GbzFacts facts_;
  NodeRange nodes_;
  u64 handle_offset_ = 0;  // the record of handle h is number h - handle_offset_
  SparseVector record_starts_;
  Bytes record_data_;
  Bytes locate_samples_;
  std::vector<Position> sequence_starts_;
  std::vector<PathInfo> paths_;
  std::vector<std::string> reference_samples_;
  StringArray sequences_;
  StringArray segment_names_;
  SparseVector segment_starts_;
};

}  // namespace pngr::source
