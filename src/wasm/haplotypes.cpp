// Each haplotype's copy of a region.
#include "region/pass_finder.h"
#include "region/resolve.h"
#include "region/speller.h"
#include "wasm/regions.h"

namespace pngr::wasm {
namespace {

constexpr size_t kPartBases = size_t{4} << 20;

region::PassOptions pass_options(reader::Format2Reader& reader, const Arguments& arguments) {
  std::vector<std::string> samples = region::resolve_samples(reader, arguments.texts("samples"));
  return {read_context(arguments), std::move(samples), arguments.flag("sequences")};
}

struct Rows {
  Rows(Call& call, const Arguments& arguments)
      : reader(format2_reader(call, "named haplotypes")),
        region(read_region(call, arguments)),
        finder(reader, region, pass_options(reader, arguments)) {}

  reader::Format2Reader reader;
  region::Region region;
  region::PassFinder finder;
  std::optional<region::Passes> found;
  std::optional<region::Speller> speller;
};

// The fields of each row in turn, without keys, which would double the text. js/src/haplotypes.ts knows their order.
void write_rows(JsonWriter& json, const region::Passes& found) {
  json.key("fields").begin_array();
  for (const region::Spelling& row : row_spellings(found)) {
    const PathInfo& path = found.info(*row.pass);
    json.value(found.names[row.pass->name]).value(path.sample).value(path.contig);
    json.value(path.haplotype == kNoHaplotype ? std::nullopt : std::optional(path.haplotype));
    json.value(row.bases.start).value(row.bases.end).value(row.turned ? "-" : "+");
  }
  json.end_array();
}

// The sequences come end to end as bytes, in parts of any length. The last part says which rows they are.
void haplotypes(Call& call, const Arguments& arguments, Reply& reply) {
  auto& rows = call.state<Rows>([&] { return Rows(call, arguments); });
  if (!rows.found) rows.found = rows.finder.finish();
  if (arguments.flag("sequences") && !rows.speller)
    rows.speller.emplace(rows.reader, *rows.found, row_spellings(*rows.found));
  if (rows.speller && !rows.speller->done()) {
    rows.speller->prepare();
    std::string bases;
    rows.speller->write(bases, kPartBases, [](size_t) {}, [](size_t) {});
    reply.bytes("bases", as_bytes(bases));
    call.more();
    return;
  }
  write_rows(reply.json(), *rows.found);
  write_region(reply.json().field("notes", rows.found->notes), rows.region);
  write_trace(call, arguments, reply);
}

const Operation kHaplotypes("haplotypes", haplotypes);

}  // namespace
}  // namespace pngr::wasm
