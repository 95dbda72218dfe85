// Tube maps of tiles that JavaScript has already decoded. js/src/viewer/tube-map.ts is the other side.
#include "region/typed_region.h"
#include "scene/tile_locus.h"
#include "scene/tube_layout.h"
#include "wasm/call.h"
#include "wasm/viewer/scene.h"

namespace pngr::wasm {
namespace {

NodeTable node_table(Bytes ids, Bytes offsets, Bytes bases) {
  NodeTable nodes{items_of<NodeId>(ids), items_of<u32>(offsets), std::string(as_text(bases))};
  const bool ascending = std::ranges::adjacent_find(nodes.ids, std::greater_equal()) == nodes.ids.end() &&
                         std::ranges::adjacent_find(nodes.starts, std::greater_equal()) == nodes.starts.end();
  if (!ascending || nodes.starts.size() != nodes.ids.size() + 1 || nodes.starts.back() > nodes.bases.size()) {
    fail(ErrorKind::usage, "a tile's nodes are not as the reader gave them");
  }
  return nodes;
}

// Each tile is four arrays under `tile` and three numbers under `span`; each traversal's tile is under `owner`.
scene::Locus locus_of(const Arguments& arguments) {
  const std::vector<Bytes> arrays = arguments.all_bytes("tile");
  const std::vector<u64> spans = arguments.numbers("span");
  const std::vector<Bytes> traversals = arguments.all_bytes("traversal");
  const std::vector<u64> owners = arguments.numbers("owner");
  const std::vector<u64> weights = arguments.numbers("weight");
  const Interval bases{arguments.number("start"), arguments.number("end")};
  if (bases.empty()) fail(ErrorKind::usage, "the query has no bases");
  scene::TileLocusBuilder builder(arguments.text("name"), bases);
  for (size_t tile = 0, next = 0; 4 * tile < arrays.size(); ++tile) {
    builder.add_tile({spans.at(3 * tile), spans.at((3 * tile) + 1)},
                     node_table(arrays.at(4 * tile), arrays.at((4 * tile) + 1), arrays.at((4 * tile) + 2)),
                     items_of<Handle>(arrays.at((4 * tile) + 3)), spans.at((3 * tile) + 2));
    for (; next < owners.size() && owners[next] == tile; ++next) {
      builder.add_traversal(items_of<Handle>(traversals.at(next)), weights.at(next));
    }
  }
  return std::move(builder).finish();
}

void write_graph(const scene::Drawing& drawing, Reply& reply) {
  const scene::TubeGraph graph = scene::build_tube_graph(drawing);
  JsonWriter& json = reply.json().key("nodes").begin_array();
  for (const scene::TubeNode& node : graph.nodes) {
    json.begin_object().field("length", node.length).field("start", node.bases.start).field("end", node.bases.end);
    json.field("onReference", node.on_reference).field("inverted", node.inverted).field("loop", node.loop);
    json.key("nodeIds").begin_array();
    for (const scene::Step step : node.steps) json.value(std::to_string(drawing.locus.nodes.ids[step >> 1]));
    json.end_array().end_object();
  }
  json.end_array().key("tubes").begin_array();
  for (const u32 index : graph.by_weight()) {
    json.begin_object().field("nodes", graph.tubes[index].nodes).field("walks", graph.tubes[index].walks).end_object();
  }
  json.end_array();
}

// Gives the graph, or with `width` its scene.
void tube_map(Call& /*call*/, const Arguments& arguments, Reply& reply) {
  const scene::Locus locus = locus_of(arguments);
  scene::Options options{.level = scene::Level::tubes,
                         .width = static_cast<float>(arguments.optional_number("width").value_or(0)),
                         .bases = arguments.flag("bases"),
                         .join_chains = arguments.flag("joinChains"),
                         .expanded_chains = arguments.numbers("expanded")};
  options.tube_scale = static_cast<float>(arguments.optional_number("percent").value_or(100)) / 100;
  if (arguments.has("width")) return write_scene(scene::draw_locus(locus, {}, options), reply);
  write_graph(scene::Drawing(locus, {}, options), reply);
}

void tube_sizes(Call& /*call*/, const Arguments& arguments, Reply& reply) {
  const auto given = [&](std::string_view name) { return arguments.optional_number(name).value_or(0); };
  reply.json().field("width", scene::spelled_width(given("length")));
  reply.json().field("thickness", scene::tube_thickness(given("weight"), given("total")));
}

void spell_handles(Call& /*call*/, const Arguments& arguments, Reply& reply) {
  const NodeTable nodes = node_table(arguments.bytes("ids"), arguments.bytes("offsets"), arguments.bytes("bases"));
  std::string sequence;
  for (const Handle handle : arguments.column<Handle>("handles")) {
    const auto node = nodes.find(node_of(handle));
    if (!node) fail(ErrorKind::usage, "node {} is not in this tile", node_of(handle));
    append_oriented(sequence, nodes.sequence(*node), is_reverse(handle));
  }
  reply.json().field("sequence", sequence);
}

void parse_typed(Call& /*call*/, const Arguments& arguments, Reply& reply) {
  const region::TypedRegion typed = region::parse_region(arguments.text("text"));
  reply.json().field("name", typed.name);
  if (typed.bases) reply.json().field("start", typed.bases->start).field("end", typed.bases->end);
}

const Operation kTubeMap("tubeMap", tube_map);
const Operation kTubeSizes("tubeSizes", tube_sizes);
const Operation kSpellHandles("spellHandles", spell_handles);
const Operation kParseRegion("parseRegion", parse_typed);

}  // namespace
}  // namespace pngr::wasm
