#include <unordered_map>

#include "api/run_query.h"
#include "api/state.h"
#include "io/parallel.h"
#include "region/pass_finder.h"
#include "region/resolve.h"

namespace pngr {

Liftover Archive::lift(const std::vector<Location>& intervals, const QuerySettings& settings, unsigned threads) const {
  state_->expect_whole_haplotypes();
  threads = std::max(threads, 1U);
  Liftover lifted;
  std::unordered_map<PathId, u32> name_of;
  const auto add_rows = [&](size_t source, const region::Passes& found) {
    for (const std::string& sentence : found.notes) state_->note(sentence);
    for (const region::Pass& pass : found.passes) {
      if (!pass.row) continue;
      const auto [name, is_new] = name_of.try_emplace(pass.path, static_cast<u32>(lifted.names.size()));
      if (is_new) lifted.names.push_back(found.names[pass.name]);
      const region::Row& row = *pass.row;
      lifted.rows.push_back(
          {row.bases.start, row.bases.end, static_cast<u32>(source), name->second, row.reverse ? '-' : '+'});
    }
  };

  state_->read([&](reader::Session& session) {
    region::Resolver resolver(session);
    std::vector<region::Region> regions;
    regions.reserve(intervals.size());
    for (const auto& [name, start, end] : intervals) {
      const Interval bases{start, end};
      regions.push_back(resolver.resolve_even_uncovered({region::region_text(name, bases), name, bases}));
      state_->note(regions.back().gap_note());
    }
    reader::Format2Reader shared(session);
    const region::PassOptions options{settings.context, region::resolve_samples(shared, settings.samples), false};
    const reader::Poll poll = api::poll_on_this_thread(session);
    for (size_t first = 0, count = 0; first < regions.size(); first += count) {
      session.release();
      count = region::prefetch_regions(shared, std::span(regions).subspan(first), settings.context);
      const auto find = [&](size_t index, unsigned /*worker*/) {
        reader::Session own(session.store(), poll);
        reader::Format2Reader reader(own);
        return region::PassFinder(reader, regions[first + index], options).finish();
      };
      io::pipeline(count, threads, size_t{4} * threads, find,
                   [&](size_t index, const region::Passes& found) { add_rows(first + index, found); });
    }
  });
  return lifted;
}

}  // namespace pngr
