#include "wasm/regions.h"

#include "reader/archive_format.h"
#include "region/passes.h"
#include "region/resolve.h"

namespace pngr::wasm {
namespace {

void resolve_region(Call& call, const Arguments& arguments, Reply& reply) {
  const region::Region region = read_region(call, arguments);
  write_stretch(reply.json(), region.info(), region.bases);
}

const Operation kResolveRegion("resolveRegion", resolve_region);

}  // namespace

region::Region read_region(Call& call, const Arguments& arguments) {
  region::Resolver resolver(call.session());
  if (arguments.has("region")) return resolver.resolve(arguments.text("region"));
  const std::string name = read_name(arguments);
  const Interval bases = read_bases(arguments);
  return resolver.resolve({region::region_text(name, bases), name, bases});
}

std::string read_name(const Arguments& arguments) {
  const u64 haplotype = std::min<u64>(arguments.optional_number("haplotype").value_or(kNoHaplotype), kNoHaplotype);
  return PathInfo{arguments.text("sample"), static_cast<u32>(haplotype), arguments.text("contig")}.name();
}

Interval read_bases(const Arguments& arguments) { return {arguments.number("start"), arguments.number("end")}; }

u64 read_context(const Arguments& arguments) {
  return arguments.optional_number("context").value_or(region::kDefaultContext);
}

void write_stretch(JsonWriter& json, const PathInfo& path, Interval bases) {
  write_reference(json.field("name", path.name()), path, bases);
}

void write_region(JsonWriter& json, const region::Region& region) {
  write_stretch(json.key("region").begin_object(), region.info(), region.bases);
  json.end_object();
}

void write_reference_field(JsonWriter& json, const std::string& sample, const std::string& contig, Interval bases,
                           u32 haplotype) {
  write_reference(json.key("reference").begin_object(), {sample, haplotype, contig}, bases);
  json.end_object();
}

void write_reference(JsonWriter& json, const PathInfo& path, Interval bases) {
  json.field("sample", path.sample).field("contig", path.contig);
  if (path.haplotype != kNoHaplotype) json.field("haplotype", path.haplotype);
  json.field("start", bases.start).field("end", bases.end);
}

reader::Format2Reader format2_reader(Call& call, std::string_view what) {
  if (reader::archive_format(call.session()) != 2) {
    fail(ErrorKind::unsupported, "{} need whole haplotypes, which format 1 lacks; encode the graph in format 2", what);
  }
  return reader::Format2Reader(call.session());
}

}  // namespace pngr::wasm
