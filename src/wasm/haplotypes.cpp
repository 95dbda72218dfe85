// Each haplotype's copy of a region.
#include "region/pass_finder.h"
#include "region/speller.h"
#include "wasm/regions.h"

namespace pngr::wasm {
namespace {

constexpr size_t kPartBases = size_t{4} << 20;

struct Rows {
  Rows(Call& call, const Arguments& arguments)
      : reader(format2_reader(call, "named haplotypes")),
        region(read_region(call, arguments)),
        finder(reader, region, {read_context(arguments), arguments.texts("samples"), arguments.flag("sequences")}) {}

  reader::Format2Reader reader;
  region::Region region;
  region::PassFinder finder;
  std::optional<region::Passes> found;
  std::optional<region::Speller> speller;
};

void write_row(JsonWriter& json, const region::Passes& found, const region::Spelling& row) {
  write_stretch(json.begin_object(), found.info(*row.pass), row.bases);
  json.field("strand", row.turned ? "-" : "+").end_object();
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
  JsonWriter& json = reply.json().key("rows").begin_array();
  for (const region::Spelling& row : row_spellings(*rows.found)) write_row(json, *rows.found, row);
  write_region(json.end_array().field("notes", rows.found->notes), rows.region);
  write_trace(call, arguments, reply);
}

const Operation kHaplotypes("haplotypes", haplotypes);

}  // namespace
}  // namespace pngr::wasm
