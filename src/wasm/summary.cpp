// A region's summary bins.
#include "reader/archive_format.h"
#include "reader/summaries.h"
#include "wasm/regions.h"

namespace pngr::wasm {
namespace {

constexpr u64 kDefaultBins = 512;

using CounterNames = std::array<std::string_view, 8>;
constexpr CounterNames kFormat1Counters = {"coveredBases", "tileCount",   "encodedBytes", "decodedBytes",
                                           "nodeRecords",  "edgeRecords", "gbwtRecords",  "occurrences"};
// In the order of format2::SummaryCounter.
constexpr CounterNames kFormat2Counters = {"coveredBases",   "tileCount",  "encodedBytes", "variantSites",
                                           "distinctPieces", "otherBases", "pathsPresent", "nodeRecords"};

void write_bin(Reply& reply, const PathInfo& path, const reader::SummaryBin& bin, const CounterNames& names) {
  JsonWriter& json = reply.json().begin_object();
  write_reference_field(json, path.sample, path.contig, bin.bases, path.haplotype);
  json.field("fullBinStart", bin.whole.start).field("fullBinEnd", bin.whole.end);
  json.field("level", bin.level).field("binSpan", bin.span);
  for (size_t counter = 0; counter < names.size(); ++counter) reply.bigint(names[counter], bin.counters[counter]);
  for (const std::string_view name : kFormat1Counters) {
    if (std::ranges::find(names, name) == names.end()) reply.bigint(name, 0);
  }
  json.end_object();
}

void summary(Call& call, const Arguments& arguments, Reply& reply) {
  const u64 budget = arguments.optional_number("maxBins").value_or(kDefaultBins);
  if (budget == 0) fail(ErrorKind::usage, "maxBins must be at least 1");
  const region::Region region = read_region(call, arguments);
  const auto bins = reader::Summaries(call.session()).bins(region.fragments, region.bases, budget);
  const CounterNames& names = reader::archive_format(call.session()) == 1 ? kFormat1Counters : kFormat2Counters;
  reply.json().key("bins").begin_array();
  for (const reader::SummaryBin& bin : bins) write_bin(reply, region.info(), bin, names);
  reply.json().end_array();
  write_trace(call, arguments, reply);
}

const Operation kSummary("summary", summary);

}  // namespace
}  // namespace pngr::wasm
