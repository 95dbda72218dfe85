// Scenes, and what else the viewer asks. js/src/viewer/questions.ts is the other side.
#include "wasm/viewer/scene.h"

#include "reader/archive_format.h"
#include "reader/gene_search.h"
#include "region/catalog.h"
#include "region/resolve.h"
#include "scene/scene_maker.h"
#include "scene/svg.h"
#include "scene/words.h"
#include "wasm/call.h"

namespace pngr::wasm {
namespace {

constexpr std::array<std::string_view, 6> kTargetKinds{"gene", "haplotype", "pattern", "site", "node", "bin"};
constexpr size_t kMostSuggestions = 8;
constexpr u64 kFirstViewBases = 20'000;
constexpr u64 kWholeFirstViewBases = 400'000;

JsonWriter& write_span(JsonWriter& json, Interval bases) {
  return json.field("start", bases.start).field("end", bases.end);
}

template <class Items, class Write>
void write_list(JsonWriter& json, std::string_view name, const Items& items, const Write& write) {
  json.key(name).begin_array();
  for (const auto& item : items) write(item);
  json.end_array();
}

void write_target(JsonWriter& json, const scene::Target& target, std::vector<u32>& carriers) {
  json.begin_object().field("kind", kTargetKinds[static_cast<size_t>(target.kind)]).field("title", target.title);
  write_span(json, target.bases).field("sequence", target.sequence);
  write_list(json, "facts", target.facts,
             [&](const auto& fact) { json.begin_array().value(fact.first).value(fact.second).end_array(); });
  write_list(json, "places", target.places, [&](const scene::Place& place) {
    write_span(json.begin_object().field("name", place.name), place.bases).end_object();
  });
  json.field("carriers", std::array{carriers.size(), carriers.size() + target.carriers.size()}).end_object();
  carriers.insert(carriers.end(), target.carriers.begin(), target.carriers.end());
}

// Only a pointer or a key needs these, so they stay text until then. Returns the carriers of all targets.
std::vector<u32> write_details(const scene::Scene& scene, JsonWriter& json) {
  write_list(json, "haplotypes", scene.haplotypes, [&](const scene::SceneHaplotype& haplotype) {
    json.begin_object().field("name", haplotype.name).field("group", haplotype.group).end_object();
  });
  std::vector<u32> carriers;
  write_list(json, "targets", scene.targets,
             [&](const scene::Target& target) { write_target(json, target, carriers); });
  return carriers;
}

void write_cost(Call& call, Reply& reply) {
  const reader::Trace& trace = call.session().trace();
  reply.json().key("cost").begin_object().field("rounds", trace.rounds).field("requests", trace.requests.size());
  reply.json().field("bytes", trace.total_bytes()).end_object();
}

// Unlike a query's region, a view may lie in a gap of its path.
region::Region view_region(Call& call, const Arguments& arguments) {
  const std::string name = arguments.text("name");
  const Interval bases{arguments.number("start"), arguments.number("end")};
  if (bases.empty()) fail(ErrorKind::usage, "the view {} has no bases", region::region_text(name, bases));
  return {region::region_text(name, bases), region::Resolver(call.session()).fragments(name), bases};
}

scene::Options options_of(const Arguments& arguments) {
  scene::Options options;
  options.level = scene::level_named(arguments.optional_text("drawing").value_or("auto"));
  options.width = static_cast<float>(arguments.number("width"));
  options.height = static_cast<float>(arguments.optional_number("height").value_or(0));
  if (arguments.optional_text("sort") == "name") options.order = scene::Order::name;
  if (arguments.optional_text("sort") == "length") options.order = scene::Order::length;
  if (arguments.optional_text("rows") == "named") options.row_size = scene::RowSize::named;
  if (arguments.optional_text("rows") == "compact") options.row_size = scene::RowSize::compact;
  options.filter = arguments.optional_text("filter").value_or("");
  options.highlight = arguments.optional_text("highlight").value_or("");
  if (arguments.has("attributes")) options.attributes = scene::Attributes(as_text(arguments.bytes("attributes")));
  options.group_by = arguments.optional_text("group").value_or("");
  options.members = arguments.flag("names");
  return options;
}

void make_scene(Call& call, const Arguments& arguments, Reply& reply) {
  auto& maker = call.state<scene::SceneMaker>(
      [&] { return scene::SceneMaker(call.session(), view_region(call, arguments), options_of(arguments)); });
  scene::Scene made = maker.finish();
  if (arguments.flag("svg")) return reply.bytes("svg", as_bytes(scene::svg_text(made, arguments.flag("dark"))));
  write_scene(std::move(made), reply);
  write_cost(call, reply);
}

void read_genes_ahead(Call& call, const Arguments& arguments, Reply& reply) {
  (void)scene::genes_to_draw(call.session(), view_region(call, arguments));
  write_cost(call, reply);
}

// Those of the first reference sample come first.
std::vector<PathInfo> listed_references(reader::Session& session) {
  region::Catalog catalog(session);
  std::vector<PathInfo> paths;
  if (reader::archive_format(session) == 1) {
    for (const reader::NamedPath& path : catalog.all()) paths.push_back(path.info);
  } else {
    const reader::Format2Reader reader(session);
    for (const format2::Reference& reference : reader.root().references) paths.push_back(reference.info);
  }
  const std::vector<std::string>& samples = catalog.reference_samples();
  std::ranges::stable_sort(paths, {}, [&](const PathInfo& path) { return std::ranges::find(samples, path.sample); });
  return paths;
}

// A short contig whole, or a stretch from the middle of a long one, since chromosomes begin with N.
region::Region first_view(Call& call) {
  region::Resolver resolver(call.session());
  const std::vector<PathInfo> references = listed_references(call.session());
  if (references.empty()) fail(ErrorKind::not_found, "the archive lists no reference; search for a path by its name");
  region::Region region = resolver.resolve({references[0].name(), references[0].name()});
  region.bases = references[0].interval();
  if (region.bases.length() > kWholeFirstViewBases) {
    region.bases.start += region.bases.length() / 4 / kFirstViewBases * kFirstViewBases;
    region.bases.end = region.bases.start + kFirstViewBases;
  }
  return region;
}

void locate(Call& call, const Arguments& arguments, Reply& reply) {
  const std::string typed = arguments.text("text");
  const region::Region region = typed.empty() ? first_view(call) : region::Resolver(call.session()).resolve(typed);
  JsonWriter& json = reply.json().field("name", region.name());
  write_span(json, region.bases.clipped(region.extent()));
  json.field("gene", !typed.empty() && !region::parse_region(typed).bases && region.bases != region.extent());
  write_span(json.key("extent").begin_object(), region.extent()).end_object();
}

void suggest(Call& call, const Arguments& arguments, Reply& reply) {
  const std::string typed = lower_case(arguments.text("text"));
  std::vector<std::array<std::string, 3>> found;
  if (!typed.empty() && !region::parse_region(typed).bases) {
    for (const auto& [key, name, gene] : reader::GeneSearch(call.session())
                                             .search({.name = typed, .prefix = true, .limit = kMostSuggestions})
                                             .records) {
      const std::string place = scene::region_text(gene.contig, gene.bases);
      const std::string exact = region::region_text(PathInfo{gene.sample, kNoHaplotype, gene.contig}.name(),
                                                    region::widened(gene.bases, gene.bases.length() / 10));
      found.push_back({exact, name, name == gene.name ? place : text("{} · {}", gene.name, place)});
    }
  }
  for (const PathInfo& path : listed_references(call.session())) {
    if (found.size() == 2 * kMostSuggestions || lower_case(path.name()).find(typed) == std::string::npos) continue;
    found.push_back({region::region_text(path.name(), path.interval()), path.name(), scene::length_text(path.length)});
  }
  write_list(reply.json(), "found", found, [&](const auto& entry) {
    reply.json().begin_object().field("text", entry[0]).field("label", entry[1]).field("detail", entry[2]).end_object();
  });
}

// A table is no part of the archive, so its faults must not carry the archive's name.
void attribute_columns(Call& /*call*/, const Arguments& arguments, Reply& reply) {
  try {
    reply.json().field("columns", scene::Attributes(as_text(arguments.bytes("attributes"))).columns());
  } catch (const Error& error) {
    fail(ErrorKind::usage, "{}", error.what());
  }
}

// `Calls.copy` runs this with the bytes that opened the reader's core.
void open(Call& call, const Arguments& /*arguments*/, Reply& /*reply*/) {
  (void)reader::archive_format(call.session());
}

const Operation kOpen("open", open);
const Operation kScene("scene", make_scene);
const Operation kSceneGenes("sceneGenes", read_genes_ahead);
const Operation kSceneLocate("sceneLocate", locate);
const Operation kSceneSuggest("sceneSuggest", suggest);
const Operation kAttributeColumns("attributeColumns", attribute_columns);

}  // namespace

void write_scene(scene::Scene scene, Reply& reply) {
  JsonWriter& json = reply.json().field("level", scene::level_name(scene.level)).field("name", scene.name);
  write_span(json, scene.bases).field("title", scene.title).field("description", scene.description);
  json.field("width", scene.width).field("height", scene.height).field("headerHeight", scene.header_height);
  json.key("plot").begin_object().field("x", scene.plot.x).field("y", scene.plot.y);
  json.field("width", scene.plot.width).field("height", scene.plot.height).end_object();
  write_list(json, "knots", scene.knots,
             [&](scene::Knot knot) { json.begin_array().value(knot.base).value(knot.x).end_array(); });
  json.key("palette").begin_array();
  for (size_t index = 0; index < scene::kColorCount; ++index) {
    const auto color = static_cast<scene::Color>(index);
    json.value(std::array{scene::css_color(color, false), scene::css_color(color, true)});
  }
  json.end_array().field("texts", scene.texts);
  const std::string details = json_object(
      JsonWriter::Layout::compact, [&](JsonWriter& inner) { reply.column("carriers", write_details(scene, inner)); });
  reply.bytes("details", as_bytes(details));
  reply.column("shapes", std::move(scene.shapes));
  reply.column("hits", std::move(scene.hits));
}

}  // namespace pngr::wasm
