// Nodes and their forward sequences, by ascending id.
#pragma once
#include <optional>
#include <string>

#include "graph/handle.h"

namespace pngr {

struct NodeTable {
  std::vector<NodeId> ids;
  std::vector<u32> starts{0};  // of each sequence in `bases`, and one more
  std::string bases;

  // Ids must ascend. More than 4 GiB of bases is a `limit` error.
  void add(NodeId id, std::string_view sequence) {
    bases += sequence;
    end_node(id);
  }
  // Makes a node of what has been appended to `bases` since the last one.
  void end_node(NodeId id);
  void clear();

  [[nodiscard]] u32 size() const noexcept { return static_cast<u32>(ids.size()); }
  [[nodiscard]] u32 length(u32 node) const noexcept { return starts[node + 1] - starts[node]; }
  [[nodiscard]] std::string_view sequence(u32 node) const noexcept {
    return {bases.data() + starts[node], length(node)};
  }
  [[nodiscard]] std::optional<u32> find(NodeId id) const noexcept;
  // The same, in constant time if few ids are missing between node `near` and `id`.
  [[nodiscard]] std::optional<u32> find(NodeId id, u32 near) const noexcept {
    const u64 guess = near + (id - ids[near]);
    if (guess < ids.size() && ids[static_cast<size_t>(guess)] == id) return static_cast<u32>(guess);
    return find(id);
  }
  [[nodiscard]] size_t memory() const noexcept { return heap_bytes(ids, starts, bases); }
};

// Appends `sequence` as it reads in one direction. The reverse complement keeps letter case and IUPAC codes.
void append_oriented(std::string& out, std::string_view sequence, bool reverse);

}  // namespace pngr
