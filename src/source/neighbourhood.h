// The nodes of the source that lie near a stretch of one of its paths, as format 1 selects them.
#pragma once
#include "format1/selection.h"
#include "source/measured_path.h"

namespace pngr::source {

// Keeps its working memory between calls, so use one for each thread. Both graphs must outlive it.
class Neighbourhood {
 public:
  Neighbourhood(const Source& graph, const PackedGraph& packed) : graph_(&graph), packed_(&packed) {}

  // `bases` is not empty and lies within `path.bases()`. Returns the head of a tile with that core.
  format1::TileHead select(const MeasuredPath& path, Interval bases, u32 context);
  // The selected nodes, by id. Valid until the next `select`.
  [[nodiscard]] std::span<const format1::NodeRow> rows() const noexcept { return rows_; }

 private:
  friend class format1::NodeSelection;

  // Every node that the search meets is selected, so each is read once, when it is first met.
  struct Node {
    NodeId id;
    std::array<Bytes, 2> records;
    Interval letters;  // in `letters_`
  };

  [[nodiscard]] u32 length(format1::Side side) const noexcept {
    return static_cast<u32>(nodes_[side / 2].letters.length());
  }
  template <class Visit>
  void for_each_successor(format1::Side side, const Visit& visit);
  [[nodiscard]] format1::Side side_of(Handle handle);
  [[nodiscard]] u32& slot_of(NodeId id) noexcept;
  u32 add_node(NodeId id);
  void sort_rows();

  const Source* graph_;
  const PackedGraph* packed_;
  format1::NodeSelection selection_;
  std::vector<Node> nodes_;
  std::string letters_;
  std::vector<u32> slots_;  // a hash table of places in `nodes_`, counted from 1
  std::vector<u32> order_;
  std::vector<format1::NodeRow> rows_;
};

}  // namespace pngr::source
