#include "wasm/paths.h"

#include "reader/archive_format.h"
#include "reader/format1_paths.h"
#include "reader/format2_reader.h"

namespace pngr::wasm {
namespace {

using format1::CatalogPath;

constexpr u64 kDefaultPathLimit = 1000;

bool is_format1(Call& call) { return reader::archive_format(call.session()) == 1; }

CatalogPath catalog_path(const PathInfo& info) { return {format1::canonical_name(info), info}; }

void write_path(Reply& reply, u64 id, const CatalogPath& path) {
  JsonWriter& json = reply.json().begin_object();
  reply.bigint("pathId", id);
  json.field("canonicalName", path.canonical_name).field("sample", path.info.sample).field("contig", path.info.contig);
  reply.bigint("haplotype", path.info.haplotype);
  reply.bigint("fragment", path.info.start);
  json.field("sense", sense_name(path.info.sense)).end_object();
}

std::vector<CatalogPath> whole_catalog(Call& call) {
  if (is_format1(call)) {
    reader::Format1Reader reader(call.session());
    return reader::Format1Paths(reader).all();
  }
  std::vector<CatalogPath> paths;
  for (const PathInfo& info : reader::Format2Reader(call.session()).all_paths()) paths.push_back(catalog_path(info));
  return paths;
}

std::map<PathId, CatalogPath> find_paths(Call& call, std::vector<PathId> ids) {
  if (is_format1(call)) {
    reader::Format1Reader reader(call.session());
    return reader::Format1Paths(reader).find(std::move(ids));
  }
  reader::Format2Reader reader(call.session());
  std::erase_if(ids, [&](PathId id) { return id >= reader.root().path_count; });
  std::vector<reader::Want> pages;
  for (const PathId id : ids) {
    const ByteRange page = reader.root().catalog.page(static_cast<u32>(id / reader.root().catalog.unit));
    pages.push_back({{reader.root().data_offset + page.offset, page.length}, reader::Layer::directory});
  }
  call.session().prefetch(pages);
  std::map<PathId, CatalogPath> found;
  for (const PathId id : ids) found.emplace(id, catalog_path(reader.path(id)));
  return found;
}

void paths_by_ids(Call& call, const Arguments& arguments, Reply& reply) {
  write_paths_by_id(call, arguments.numbers("ids"), reply);
  write_trace(call, arguments, reply);
}

void search_paths(Call& call, const Arguments& arguments, Reply& reply) {
  const std::optional<std::string> sample = arguments.optional_text("sample");
  const std::optional<std::string> contig = arguments.optional_text("contig");
  const std::optional<std::string> name = arguments.optional_text("rawName");
  const u64 limit = arguments.optional_number("limit").value_or(kDefaultPathLimit);
  const std::vector<CatalogPath> paths = whole_catalog(call);
  u64 matches = 0;
  reply.json().key("paths").begin_array();
  for (size_t id = 0; id < paths.size(); ++id) {
    const CatalogPath& path = paths[id];
    const bool match = (!sample || path.info.sample == sample) && (!contig || path.info.contig == contig) &&
                       (!name || path.canonical_name == name);
    if (match && ++matches <= limit) write_path(reply, id, path);
  }
  reply.json().end_array().field("truncated", matches > limit);
  write_trace(call, arguments, reply);
}

const Operation kPathsByIds("pathsByIds", paths_by_ids);
const Operation kSearchPaths("searchPaths", search_paths);

}  // namespace

void write_paths_by_id(Call& call, std::span<const u64> ids, Reply& reply) {
  std::vector<PathId> narrow;
  for (const u64 id : ids) narrow.push_back(static_cast<PathId>(id));
  const std::map<PathId, CatalogPath> found = find_paths(call, std::move(narrow));
  reply.json().key("paths").begin_array();
  for (const u64 id : ids) {
    if (const auto place = found.find(static_cast<PathId>(id)); place != found.end() && place->first == id) {
      write_path(reply, id, place->second);
    } else {
      reply.json().null();
    }
  }
  reply.json().end_array();
}

}  // namespace pngr::wasm
