// A region as one JSON object on one line. A step is a node's id, negative where the node is read in reverse.
#include "base/number_text.h"
#include "output/json_steps.h"
#include "output/streams.h"
#include "region/pass_finder.h"
#include "region/speller.h"
#include "region/subgraph.h"

namespace pngr::output {
namespace {

// The space keeps a step as long forwards as backwards, as Speller needs.
void append_step(std::string& out, const WalkedTile& tile, u32 node, bool reverse) {
  out += reverse ? ",-" : ", ";
  append_number(out, tile.nodes.ids[node]);
}

class JsonStream : public JsonSteps {
 public:
  JsonStream(reader::Format2Reader& reader, const region::Region& region, const QueryOptions& options)
      : reader_(&reader),
        region_(&region),
        context_(options.context),
        finder_(reader, region, {context_, options.samples}) {}

 private:
  enum class Stage : u8 { search, nodes, links, passes };

  bool step() override {
    if (stage_ == Stage::search) {
      found_ = finder_.finish();
      notes = std::move(found_.notes);
      graph_.emplace(*reader_, found_);
      speller_.emplace(*reader_, found_, region::pass_spellings(found_), append_step);
      write_query(2, *region_, context_);
      begin_list(Stage::nodes, "nodes");
    } else if (stage_ == Stage::nodes) {
      if (!graph_->next_nodes([&](const WalkedTile& tile, u32 node) { write_node(tile, node); })) {
        begin_list(Stage::links, "links");
      }
    } else if (stage_ == Stage::links) {
      const auto write_link = [&](Link link, auto, auto) {
        json_.value(std::array{signed_id(link.from), signed_id(link.to)});
      };
      if (!graph_->next_links(write_link)) begin_list(Stage::passes, "passes");
    } else {
      speller_->prepare();
      speller_->write(
          text_, kChunkBytes, [&](size_t pass) { begin_pass(found_.passes[pass]); },
          [&](size_t) { json_.end_array().end_object(); }, 1);
      if (!speller_->done()) return true;
      json_.end_array().end_object();
      text_ += '\n';
      return false;
    }
    return true;
  }

  void begin_list(Stage stage, std::string_view name) {
    json_.end_array().key(name).begin_array();
    stage_ = stage;
  }

  void write_node(const WalkedTile& tile, u32 node) {
    const NodeId id = tile.nodes.ids[node];
    json_.begin_object().field("id", id);
    if (tile.segments.empty()) {
      json_.field("segment", std::to_string(id)).field("offset", 0);
    } else {
      json_.field("segment", tile.segments[node].name).field("offset", tile.segments[node].offset);
    }
    json_.field("sequence", tile.nodes.sequence(node)).end_object();
  }

  void begin_pass(const region::Pass& pass) {
    const PathInfo& info = found_.info(pass);
    const region::Haplotype haplotype = region::haplotype_of(info);
    json_.begin_object().field("name", found_.names[pass.name]).field("sample", haplotype.sample);
    json_.field("haplotype", haplotype.number).field("contig", info.contig);
    write_bases(pass.bases).key("row");
    if (pass.row) {
      json_.object([&] { write_bases(pass.row->bases).field("strand", pass.row->reverse ? "-" : "+"); });
    } else {
      json_.null();
    }
    json_.key("steps").begin_array();
  }

  reader::Format2Reader* reader_;
  const region::Region* region_;
  u64 context_;
  region::PassFinder finder_;
  region::Passes found_;
  std::optional<region::Subgraph> graph_;
  std::optional<region::Speller> speller_;
  Stage stage_ = Stage::search;
};

}  // namespace

Stream open_json(reader::Format2Reader& reader, const region::Region& region, const QueryOptions& options) {
  return std::make_unique<JsonStream>(reader, region, options);
}

}  // namespace pngr::output
