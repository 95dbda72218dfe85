#include "format1/hashes.h"

namespace pngr::format1 {
namespace {

// Gathers small fields into blocks, on which BLAKE3 is several times faster.
class Message {
 public:
  explicit Message(std::string_view domain) {
    block_.raw(domain);
    block_.byte(0);
  }

  void word(u64 value) { block().word64(value); }
  void flag(bool value) { block().byte(value ? 1 : 0); }
  void text(std::string_view value) { block().sized(as_bytes(value)); }
  void step(Handle handle) {
    u8* const at = block().extend(9);
    const NodeId node = node_of(handle);
    std::memcpy(at, &node, 8);
    at[8] = is_reverse(handle) ? 1 : 0;
  }

  [[nodiscard]] u64 size() const noexcept { return hashed_ + block_.size(); }
  [[nodiscard]] Digest finish() { return hasher_.add(block_.bytes()).digest(); }

 private:
  static constexpr size_t kBlockBytes = size_t{64} << 10;

  ByteWriter& block() {
    if (block_.size() >= kBlockBytes) flush();
    return block_;
  }
  // Whole blocks keep the hasher on the borders of its tree, where it works on many chunks at once.
  void flush() {
    const size_t whole = block_.size() / kBlockBytes * kBlockBytes;
    hasher_.add(block_.bytes().first(whole));
    hashed_ += whole;
    const Buffer rest(block_.bytes().begin() + static_cast<std::ptrdiff_t>(whole), block_.bytes().end());
    block_.clear();
    block_.raw(rest);
  }

  Blake3 hasher_;
  ByteWriter block_;
  u64 hashed_ = 0;
};

Message graph_message(const RegionGraph& graph, const Query& query) {
  Message out("pangenome-range canonical query graph v1");
  const auto one_name = [&] {
    out.word(1);
    out.text(query.sample);
    out.text(query.contig);
  };
  out.word(graph.nodes.size());
  for (u32 node = 0; node < graph.nodes.size(); ++node) {
    out.word(graph.nodes.ids[node]);
    out.text(graph.nodes.sequence(node));
  }
  out.word(graph.links.size());
  for (const Link link : graph.links) {
    out.step(link.from);
    out.step(link.to);
  }
  one_name();
  out.word(0);
  out.word(query.bases.start);
  out.flag(true);
  out.word(graph.reference.size());
  for (const ReferenceStep step : graph.reference) out.step(handle_at(graph.nodes, step.side));
  one_name();
  out.word(query.bases.start);
  out.word(query.bases.end);
  return out;
}

}  // namespace

Digest graph_hash(const RegionGraph& graph, const Query& query) { return graph_message(graph, query).finish(); }

u64 canonical_bytes(const RegionGraph& graph, const Query& query) { return graph_message(graph, query).size(); }

Digest tile_hash(const RegionTile& tile) {
  Message out("pangenome-range canonical haplotype tile v1");
  out.text(tile.head.sample);
  out.text(tile.head.contig);
  out.word(tile.head.core.start);
  out.word(tile.head.core.end);
  const Traversals& traversals = tile.traversals;
  out.word(traversals.size());
  for (size_t traversal = 0; traversal < traversals.size(); ++traversal) {
    out.word(traversals.weights[traversal]);
    out.word(traversals.steps_of(traversal).size());
    for (const Side step : traversals.steps_of(traversal)) out.step(handle_at(tile.nodes, step));
  }
  return out.finish();
}

}  // namespace pngr::format1
