#include "encoder/packed_source.h"

#include "encoder/gbwt_builder.h"
#include "source/gbz.h"

namespace pngr::encoder {
namespace {

class PackedGbz final : public source::PackedGraph {
 public:
  explicit PackedGbz(const source::Gbz& graph) : graph_(&graph) {}

  [[nodiscard]] std::array<Bytes, 2> records(NodeId node) const override {
    graph_->expect_handle(2 * node);
    return graph_->records(node);
  }
  [[nodiscard]] Position sequence_start(u64 sequence) const override { return graph_->sequence_start(sequence); }

 private:
  const source::Gbz* graph_;
};

}  // namespace

std::unique_ptr<source::PackedGraph> packed_source(const source::Source& graph, const Options& options,
                                                   Progress& progress) {
  if (const auto* gbz = dynamic_cast<const source::Gbz*>(&graph)) return std::make_unique<PackedGbz>(*gbz);
  return build_gbwt(graph, options, progress);
}

}  // namespace pngr::encoder
