// A region of format 1 as one JSON object on one line. A step is a node's id, negative where it is read in reverse.
#include "format1/hashes.h"
#include "output/format1_feed.h"
#include "output/format1_streams.h"
#include "output/json_steps.h"

namespace pngr::output {
namespace {

using format1::Side;

class JsonStream : public JsonSteps {
 public:
  JsonStream(reader::Session& session, const region::Region& region, const QueryOptions& options)
      : region_(&region), feed_(session, region, options.context) {}

 private:
  bool step() override {
    if (!has_graph_) {
      has_graph_ = feed_.merge();
      if (has_graph_) write_graph();
    } else if (const std::optional<Format1Feed::Item> item = feed_.next_tile()) {
      write_tile(*item->tile, item->members);
    } else {
      json_.end_array().end_object();
      text_ += '\n';
      return false;
    }
    return true;
  }

  void write_node(const NodeTable& nodes, u32 node) {
    json_.begin_object().field("id", nodes.ids[node]).field("sequence", nodes.sequence(node)).end_object();
  }

  void write_steps(const NodeTable& nodes, std::span<const Side> steps) {
    json_.key("steps").begin_array();
    for (const Side step : steps) json_.value(signed_id(format1::handle_at(nodes, step)));
    json_.end_array();
  }

  void write_walk(const NodeTable& nodes, Interval bases, std::span<const Side> steps) {
    json_.begin_object();
    write_bases(bases);
    write_steps(nodes, steps);
    json_.end_object();
  }

  void write_graph() {
    const format1::RegionGraph& graph = feed_.graph();
    const format1::Query& query = feed_.query();
    write_query(1, *region_, query.context);
    json_.end_array().field("canonical_hash", hex(graph_hash(graph, query))).key("nodes").begin_array();
    for (u32 node = 0; node < graph.nodes.size(); ++node) write_node(graph.nodes, node);
    json_.end_array().key("links").begin_array();
    for (const Link link : graph.links) json_.value(std::array{signed_id(link.from), signed_id(link.to)});
    json_.end_array().key("reference").begin_array();
    for (const Format1Feed::Stretch& stretch : feed_.reference()) write_walk(graph.nodes, stretch.bases, stretch.steps);
    json_.end_array().field("semantics", format1::kSemanticsName).key("tiles").begin_array();
  }

  void write_members(const format1::Group& group) {
    json_.key("members").begin_array();
    for (const format1::Member& member : group.members) {
      json_.begin_object().field("path", member.path).field("name", feed_.path(member.path).canonical_name);
      json_.field("reverse", member.reverse).field("multiplicity", member.multiplicity).end_object();
    }
    json_.end_array();
  }

  void write_tile(const format1::RegionTile& tile, const reader::TileMembers* members) {
    json_.begin_object();
    write_bases(tile.head.core).field("hash", hex(tile_hash(tile))).key("other_nodes").begin_array();
    for (u32 node = 0; node < tile.nodes.size(); ++node) {
      if (!feed_.graph().nodes.find(tile.nodes.ids[node])) write_node(tile.nodes, node);
    }
    json_.end_array().key("reference");
    write_walk(tile.nodes, tile.reference_bases, tile.reference);
    json_.key("traversals").begin_array();
    for (size_t traversal = 0; traversal < tile.traversals.size(); ++traversal) {
      json_.begin_object().field("weight", tile.traversals.weights[traversal]);
      write_steps(tile.nodes, tile.traversals.steps_of(traversal));
      if (members != nullptr) write_members(members->of(traversal));
      json_.end_object();
    }
    json_.end_array().end_object();
  }

  const region::Region* region_;
  Format1Feed feed_;
  bool has_graph_ = false;
};

}  // namespace

Stream open_format1_json(reader::Session& session, const region::Region& region, const QueryOptions& options) {
  return std::make_unique<JsonStream>(session, region, options);
}

}  // namespace pngr::output
