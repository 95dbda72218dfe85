#include "base/json_writer.h"
#include "check/format1_verify.h"
#include "check/format2_verify.h"
#include "check/workload.h"
#include "cli/archive_options.h"
#include "cli/commands.h"
#include "cli/common_options.h"
#include "encoder/encode.h"
#include "encoder/packed_source.h"
#include "io/text_output.h"
#include "reader/archive_format.h"
#include "region/resolve.h"
#include "source/open.h"

namespace pngr::cli {
namespace {

struct Options {
  std::string archive;
  std::string region;
  encoder::Options source;  // its selection is the query
  u32 context = format1::kMaxContext;
  io::Path workload;
  io::Path report;
  ProgressOptions progress;
  driver::OpenOptions open;
};

void check_options(const Options& options) {
  const encoder::Selection& query = options.source.selection;
  const bool by_parts = query.sample || query.contig || query.start || query.end;
  if (by_parts && !(query.sample && query.contig && query.start && query.end)) {
    fail(ErrorKind::usage, "--sample, --contig, --start and --end go together");
  }
  if (std::ranges::count(std::array{by_parts, !options.region.empty(), !options.workload.empty()}, true) > 1) {
    fail(ErrorKind::usage, "give only one of REGION, --workload, and --sample with --contig, --start and --end");
  }
  io::refuse_overwriting(options.report, options.archive, "the archive");
  io::refuse_overwriting(options.report, options.source.input, "the graph");
  io::refuse_overwriting(options.report, options.workload, "the workload");
}

void write_reads(JsonWriter& json, const check::Measurement& measured) {
  using reader::Layer;
  const reader::Trace& trace = measured.trace;
  const auto times = [&](u64 needed) { return static_cast<double>(trace.total_bytes()) / static_cast<double>(needed); };
  const auto touches = [](const reader::Request& one, const reader::Request& next) {
    return one.range.end() == next.range.offset;
  };
  u64 mergeable = 0;
  for (size_t next = 1; next < trace.requests.size(); ++next) {
    mergeable += touches(trace.requests[next - 1], trace.requests[next]) ? 1 : 0;
  }
  json.field("physical_reads", trace.requests.size()).field("mergeable_reads", mergeable);
  json.field("dependency_rounds", trace.rounds).field("total_bytes_fetched", trace.total_bytes());
  json.field("unique_bytes_fetched", trace.unique_bytes()).field("duplicate_bytes_fetched", trace.duplicate_bytes());
  json.field("bootstrap_bytes_fetched", trace.layer_bytes(Layer::bootstrap));
  json.field("logical_index_bytes", measured.index_bytes);
  json.field("directory_page_bytes_fetched", trace.layer_bytes(Layer::directory));
  json.field("directory_pages_selected", measured.directory_pages);
  json.field("directory_page_cache_hits", trace.cache_hits[Layer::directory]);
  json.field("data_bytes_fetched", trace.layer_bytes(Layer::payload));
  json.field("required_compressed_payload_bytes", measured.payload_bytes);
  json.field("canonical_payload_bytes", measured.canonical_bytes);
  json.field("read_amplification", times(measured.payload_bytes));
  json.field("canonical_amplification", times(measured.canonical_bytes));
}

void write_times(JsonWriter& json, const check::Measurement& measured) {
  const auto microseconds = [](double milliseconds) {
    return static_cast<double>(static_cast<i64>(milliseconds * 1e6)) / 1e3;
  };
  json.field("index_lookup_us", microseconds(measured.lookup_ms));
  json.field("decompression_us", microseconds(measured.trace.decompress_ms));
  json.field("decode_us", microseconds(measured.tiles_ms - measured.trace.decompress_ms));
  json.field("graph_reconstruction_us", microseconds(measured.merge_ms));
  json.field("total_local_query_us", microseconds(measured.total_ms));
  for (const double round_trip : {20, 50, 100}) {
    json.field(text("simulated_{}ms_ms", round_trip), measured.trace.simulated_ms({.round_trip_ms = round_trip}));
  }
}

// Writes its findings as the fields of one JSON object.
class Verification {
 public:
  Verification(const Options& options, reader::Store& store, Progress& progress, JsonWriter& json)
      : options_(options), store_(store), progress_(progress), json_(json), session_(store) {}

  void run() {
    source_options_.format = reader::archive_format(session_);
    std::optional<check::Workload> workload;
    if (!options_.workload.empty()) workload = check::read_workload(options_.workload, store_);
    const std::optional<region::Region> region = store_.naming_errors([&] { return asked_region(); });
    graph_ = encoder::open_input(source_options_, progress_);
    if (source_options_.format == 1) packed_ = encoder::packed_source(*graph_, source_options_, progress_);
    store_.naming_errors([&] {
      if (packed_) format1_.emplace(store_, *graph_, *packed_, source_options_.threads);
      if (workload) {
        verify_workload(*workload);
      } else if (region) {
        const format1::Query query{region->info().sample, region->info().contig, region->bases, options_.context};
        verify_query({"cli-verify", "post-build-verification", query}, region);
      } else {
        verify_all();
      }
    });
    graph_->expect_unchanged();
  }

 private:
  [[nodiscard]] region::Region resolve(const format1::Query& query, std::optional<u32> haplotype) {
    const PathInfo path{query.sample, source_options_.format == 1 ? kNoHaplotype : haplotype.value_or(kNoHaplotype),
                        query.contig};
    const std::string name = path.name();
    return region::Resolver(session_).resolve(
        region::TypedRegion{region::region_text(name, query.bases), name, query.bases});
  }

  [[nodiscard]] std::optional<region::Region> asked_region() {
    if (!options_.region.empty()) return region::Resolver(session_).resolve(options_.region);
    const encoder::Selection& asked = options_.source.selection;
    if (!asked.sample || !asked.contig || !asked.start || !asked.end) return std::nullopt;
    return resolve({*asked.sample, *asked.contig, {*asked.start, *asked.end}}, asked.haplotype);
  }

  void write_heading() {
    json_.field("schema_version", 1).field("archive", store_.name()).field("against", graph_->file_name());
  }

  void write_format2(const check::Format2Compared& compared, std::string_view paths) {
    json_.field("nodes", compared.nodes).field("bases", compared.bases).field("links", compared.links);
    json_.field(paths, compared.paths).field("steps", compared.steps);
  }

  void verify_all() {
    write_heading();
    if (format1_) {
      const check::Format1Compared compared = format1_->verify_all(progress_);
      json_.field("reference_bases", compared.bases).field("haplotype_tiles_checked", compared.tiles);
      json_.field("traversals", compared.traversals).field("paths", compared.paths);
    } else {
      reader::Format2Reader archive(session_);
      write_format2(
          check::verify_format2(archive, *graph_, {source_options_.threads, source_options_.scratch_dir}, progress_),
          "paths");
    }
    json_.field("correctness", true);
  }

  void verify_workload(const check::Workload& workload) {
    write_heading();
    progress_.phase("verification", workload.queries.size(), "queries");
    json_.key("measurements").begin_array();
    for (const check::WorkloadQuery& query : workload.queries) {
      json_.object([&] { verify_query(query, std::nullopt); });
      progress_.advance(1);
    }
    json_.end_array().field("skipped_negative_queries", workload.skipped);
  }

  void verify_query(const check::WorkloadQuery& asked, const std::optional<region::Region>& region) {
    json_.field("experiment_id", "cli-verify").field("query_id", asked.id).field("query_class", asked.kind);
    json_.field("query_size", asked.query.bases.length()).field("coalescing_gap", options_.open.store.coalescing_gap);
    if (format1_) {
      write_measurement(asked, format1_->verify(asked.query));
    } else if (asked.expected_hash.empty()) {
      reader::Format2Reader archive(session_);
      const region::Region found = region ? *region : resolve(asked.query, options_.source.selection.haplotype);
      write_format2(check::verify_format2_region(archive, *graph_, found, asked.query.context, source_options_.threads),
                    "passes");
    } else {
      fail(ErrorKind::unsupported, "format 2 has no canonical hashes; give the workload as a bare array of queries");
    }
    json_.field("correctness", true);
  }

  void write_measurement(const check::WorkloadQuery& asked, const check::Measurement& measured) {
    const std::string hash = hex(measured.canonical_hash);
    if (!asked.expected_hash.empty() && asked.expected_hash != hash) {
      corrupt("query {} has the canonical hash {}, but the workload expects {}", asked.id, hash, asked.expected_hash);
    }
    write_reads(json_, measured);
    write_times(json_, measured);
    json_.field("selected_chunks", measured.tiles)
        .field("selected_nodes", measured.nodes)
        .field("canonical_hash", hash);
    json_.field("haplotype_tiles_checked", measured.tiles).field("haplotype_tiles_correct", true);
  }

  const Options& options_;
  reader::Store& store_;
  Progress& progress_;
  JsonWriter& json_;
  reader::Session session_;
  encoder::Options source_options_ = options_.source;
  std::unique_ptr<source::Source> graph_;
  std::unique_ptr<source::PackedGraph> packed_;
  std::optional<check::Format1Verifier> format1_;
};

void run(Options& options) {
  check_options(options);
  options.source.scratch_dir = unpack::Resources{.scratch_dir = options.source.scratch_dir}.scratch();
  const auto store = driver::open_archive(options.archive, options.open);
  ProgressDisplay progress(options.progress);
  const std::string result = json_object(
      JsonWriter::Layout::indented, [&](JsonWriter& json) { Verification(options, *store, progress, json).run(); });
  progress.finish();
  if (!options.report.empty() && options.report != "-") io::write_text(options.report, result);
  io::write_text({}, result);
}

}  // namespace

void add_verify(Command& pngr) {
  Command& command = pngr.command("verify", "Compare an archive with the graph that it was made from");
  command
      .details(
          "Checks one region, a workload, or with neither the whole archive. The first difference is an error, so "
          "any JSON that it prints means success.")
      .example("pngr verify example.pngr --against examples/example.gbz")
      .example("pngr verify example.pngr chr1:100,000-110,000 --against examples/example.gbz");
  auto& options = command.state<Options>();
  encoder::Selection& query = options.source.selection;
  command.add("ARCHIVE", options.archive, "A path or a URL").required();
  command.add("REGION", options.region, "NAME:START-END, a whole path, or a gene");
  command.add("--against IN", options.source.input, "The GBZ or GFA").required();
  command.add("--sample NAME", query.sample, "With the next three, another way to give a region");
  command.add("--contig NAME", query.contig, "That region's contig");
  command.add("--start BP", query.start, "Its first base, counting from 0");
  command.add("--end BP", query.end, "Its end, which is not part of it");
  command.add("--reference-haplotype N", query.haplotype, "The haplotype of --sample; format 1 knows it");
  command.add("--context BP", options.context, "Bases around the region; at most 100 in format 1");
  command.add("--workload FILE", options.workload, "Run the queries of this JSON file");
  command.add("--report FILE", options.report, "Also write the result here");
  command.add("--scratch-dir DIR", options.source.scratch_dir, "For working files; the default is $TMPDIR");
  command.add("--source-cache DIR", options.source.source_cache, "Use a cache made by `pngr source-cache build`");
  add_threads(command, options.source.threads);
  add_progress(command, options.progress);
  add_archive_options(command, options.open);
  command.run([&options] { run(options); });
}

}  // namespace pngr::cli
