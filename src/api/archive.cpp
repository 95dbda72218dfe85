#include "api/run_query.h"
#include "api/state.h"
#include "driver/open.h"
#include "io/text_output.h"
#include "reader/archive_format.h"
#include "reader/gene_search.h"
#include "reader/summaries.h"
#include "region/catalog.h"
#include "region/pass_finder.h"
#include "region/resolve.h"
#include "scene/figure.h"

namespace pngr {
namespace {

std::vector<region::Region> resolve_all(const Archive::State& archive, const std::vector<std::string>& typed) {
  if (typed.empty()) fail(ErrorKind::usage, "the list of regions is empty");
  return archive.read([&](reader::Session& session) {
    std::vector<region::Region> regions = region::Resolver(session).resolve_even_uncovered(typed);
    region::expect_any_covered(regions);
    return regions;
  });
}

output::Format chosen_format(const std::string& name, const std::string& path) {
  if (name.empty()) return api::format_of(path);
  if (const std::optional<output::Format> format = output::format_named(name)) return *format;
  fail(ErrorKind::usage, "'{}' is no format; choose gfa, fasta, bed, vcf, json or svg", name);
}

}  // namespace

void Archive::State::note(std::string_view sentence) const {
  if (settings.note && !sentence.empty()) settings.note(sentence);
}

void Archive::State::expect_whole_haplotypes() const {
  store->naming_errors([&] { output::expect_whole_haplotypes(format); });
}

void Archive::State::write_text(std::vector<region::Region> regions, const QuerySettings& query,
                                const TextSettings& text, const std::string& path, const WriteText& write) const {
  const output::QueryOptions options{
      chosen_format(text.format, path), query.context, query.samples, text.collapse, text.p_lines, text.node_ids};
  const unsigned threads = std::max(text.threads, 1U);
  io::refuse_overwriting(path, location, "the archive");
  read([&](reader::Session& session) {
    std::optional<io::TextOutput> file;
    api::QuerySinks sinks{write, [&](std::string_view sentence) { note(sentence); }};
    if (!write) sinks.write = [&out = file.emplace(path, threads)](std::string_view chunk) { out.write(chunk); };
    if (options.format == output::Format::svg) {
      const scene::Options figure{.passes = {query.context, query.samples}, .members = true};
      api::run_stream(scene::open_figure(session, std::move(regions), figure), sinks);
    } else {
      reader::Trace unused;
      api::run_query(session, output::QueryPlan(session, std::move(regions), options), threads, sinks, unused);
    }
    if (file) file->finish();
  });
}

Archive::Archive(const std::string& location, OpenSettings settings) : state_(std::make_shared<State>()) {
  driver::OpenOptions options;
  options.http.headers = settings.headers;
  options.http.timeout_seconds = settings.timeout_seconds;
  options.store.caches.decoded_tiles = settings.cache_bytes;
  state_->store = driver::open_archive(location, options);
  state_->location = driver::is_url(location) ? location : std::filesystem::absolute(location).string();
  state_->settings = std::move(settings);
  state_->format = state_->read(reader::archive_format);
}

const std::string& Archive::location() const noexcept { return state_->location; }
const OpenSettings& Archive::settings() const noexcept { return state_->settings; }
unsigned Archive::format() const noexcept { return state_->format; }
void Archive::clear_caches() const { state_->store->clear_caches(); }

Region Archive::query(std::string_view region, const QuerySettings& settings) const {
  auto answer = std::make_shared<Region::State>();
  answer->archive = state_;
  answer->settings = settings;
  state_->read([&](reader::Session& session) {
    answer->region = region::Resolver(session).resolve(region);
    if (state_->format == 1) return;
    reader::Format2Reader reader(session);
    answer->settings.samples = region::resolve_samples(reader, settings.samples);
    answer->found = region::PassFinder(reader, answer->region, {settings.context, answer->settings.samples}).finish();
  });
  answer->location = {answer->region.name(), answer->region.bases.start, answer->region.bases.end};
  const region::Passes& found = answer->found;
  answer->haplotypes.reserve(found.passes.size());
  for (const region::Pass& pass : found.passes) {
    if (!pass.row) continue;
    answer->haplotypes.push_back(
        api::haplotype_at(found.info(pass), found.names[pass.name], pass.row->bases, pass.row->reverse));
  }
  state_->note(answer->region.gap_note());
  for (const std::string& sentence : found.notes) state_->note(sentence);
  return Region(std::move(answer));
}

void Archive::write(const std::vector<std::string>& regions, const WriteText& write, const TextSettings& text,
                    const QuerySettings& settings) const {
  state_->write_text(resolve_all(*state_, regions), settings, text, {}, write);
}

void Archive::save(const std::vector<std::string>& regions, const std::string& path, const TextSettings& text,
                   const QuerySettings& settings) const {
  state_->write_text(resolve_all(*state_, regions), settings, text, path, {});
}

std::vector<Gene> Archive::search(std::string_view name, bool prefix) const {
  const reader::GeneHits hits = state_->read([&](reader::Session& session) {
    return reader::GeneSearch(session).search({.name = std::string(name), .prefix = prefix, .limit = SIZE_MAX});
  });
  std::vector<Gene> genes;
  std::set<format::Gene> seen;
  for (const auto& [key, matched_name, gene] : hits.records) {
    if (!seen.insert(gene).second) continue;
    Gene& found = genes.emplace_back();
    found.name = PathInfo{gene.sample, kNoHaplotype, gene.contig}.name();
    found.start = gene.bases.start;
    found.end = gene.bases.end;
    found.gene = gene.name;
    found.id = gene.id;
    found.type = gene.type;
    found.strand = std::string_view(".+-")[static_cast<size_t>(gene.strand)];
  }
  return genes;
}

std::vector<Haplotype> Archive::paths() const {
  return state_->read([&](reader::Session& session) {
    region::Catalog catalog(session);
    std::vector<Haplotype> paths;
    for (const auto& [id, info, spans] : catalog.all())
      paths.push_back(api::haplotype_at(info, info.name(), info.interval(), false));
    return paths;
  });
}

Summary Archive::summary(std::string_view region, std::uint64_t most_bins) const {
  if (most_bins == 0) fail(ErrorKind::usage, "a summary needs at least one bin");
  return state_->read([&](reader::Session& session) {
    const region::Region found = region::Resolver(session).resolve(region);
    state_->note(found.gap_note());
    const auto& names = reader::kCounterNames.at(state_->format - 1);
    Summary summary{{names.begin(), names.end()}};
    for (const reader::SummaryBin& bin : reader::Summaries(session).bins(found.fragments, found.bases, most_bins)) {
      summary.bins.push_back({found.name(), bin.whole.start, bin.whole.end});
      summary.values.insert(summary.values.end(), bin.counters.begin(), bin.counters.end());
    }
    return summary;
  });
}

}  // namespace pngr
