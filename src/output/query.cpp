#include "output/query.h"

#include <utility>

#include "base/fail.h"
#include "output/format1_streams.h"
#include "reader/archive_format.h"
#include "region/pass_finder.h"
#include "region/resolve.h"

namespace pngr::output {
namespace {

// Moves the notes of an inner stream to an outer one.
void pass_notes(TextStream& from, TextStream& to) {
  for (std::string& note : std::exchange(from.notes, {})) to.notes.push_back(std::move(note));
}

void check_options(const QueryOptions& options, unsigned archive_format) {
  if (options.format == Format::svg) {
    fail(ErrorKind::unsupported,
         "SVG is a drawing and no text output; in JavaScript, use renderFigure from pngr/viewer");
  }
  if (options.collapse && options.format != Format::fasta) fail(ErrorKind::usage, "only FASTA can be collapsed");
  if ((options.p_lines || options.node_ids) && options.format != Format::gfa) {
    fail(ErrorKind::usage, "P lines and node ids are options of GFA only");
  }
  const bool needs_names = options.format == Format::fasta || options.format == Format::bed ||
                           options.format == Format::vcf || !options.samples.empty();
  if (needs_names) expect_whole_haplotypes(archive_format);
}

class WholeStream : public TextStream {
 public:
  WholeStream(reader::Session& session, std::vector<region::Region> regions, QueryOptions options)
      : session_(&session), regions_(std::move(regions)), options_(std::move(options)) {}

  bool next(std::string& out) override {
    if (!plan_) plan_.emplace(*session_, regions_, options_);
    if (part_ == plan_->size()) return false;
    if (part_ == prefetched_) prefetched_ = plan_->prefetch(*session_, part_);
    if (!stream_) stream_ = plan_->open(*session_, part_);
    const bool more = stream_->next(out);
    pass_notes(*stream_, *this);
    if (more) return true;
    stream_.reset();
    session_->release();
    return ++part_ < plan_->size();
  }

 private:
  reader::Session* session_;
  std::vector<region::Region> regions_;
  QueryOptions options_;
  std::optional<QueryPlan> plan_;
  size_t part_ = 0;
  size_t prefetched_ = 0;
  Stream stream_;
};

}  // namespace

void expect_whole_haplotypes(unsigned archive_format) {
  if (archive_format != 1) return;
  fail(ErrorKind::unsupported,
       "format 1 has no whole haplotypes, which FASTA, BED, VCF and a choice of samples need. Ask for GFA or JSON, or "
       "encode the graph in format 2 (`pngr encode --format 2`).");
}

std::optional<Format> format_named(std::string_view name) {
  const std::string lower = lower_case(name);
  if (lower == "fa" || lower == "fna" || lower == "fas") return Format::fasta;
  if (lower == "jsonl") return Format::json;
  const auto found = std::ranges::find(kFormatNames, lower);
  if (found == kFormatNames.end()) return std::nullopt;
  return static_cast<Format>(found - kFormatNames.begin());
}

class QueryPlan::PartStream : public TextStream {
 public:
  PartStream(const QueryPlan& plan, reader::Session& session, size_t part)
      : plan_(&plan), session_(&session), regions_(plan.regions_), is_first_(part == 0) {
    if (plan.size() == regions_.size()) regions_ = regions_.subspan(part, 1);
    for (const region::Region& region : regions_) {
      if (std::string note = region.gap_note(); !note.empty()) notes.push_back(std::move(note));
    }
  }

  bool next(std::string& out) override {
    if (!stream_) stream_ = plan_->archive_format_ == 1 ? open_format1() : open_format2();
    const size_t start = out.size();
    const bool more = stream_->next(out);
    if (std::exchange(is_first_, false) && plan_->columns_)
      out.insert(start, vcf_header(plan_->regions_, *plan_->columns_));
    pass_notes(*stream_, *this);
    return more;
  }

 private:
  Stream open_format1() {
    const QueryOptions& options = plan_->options_;
    if (options.format == Format::gfa) return open_format1_gfa(*session_, regions_, options);
    return open_format1_json(*session_, regions_.front(), options);
  }

  Stream open_format2() {
    reader::Format2Reader& reader = reader_.emplace(*session_);
    const QueryOptions& options = plan_->options_;
    switch (options.format) {
      case Format::gfa:
        return open_gfa(reader, regions_, options);
      case Format::fasta:
        return open_fasta(reader, regions_.front(), options);
      case Format::bed:
        return open_bed(reader, regions_.front(), options);
      case Format::vcf:
        return open_vcf_records(reader, regions_.front(), options, *plan_->columns_);
      default:
        return open_json(reader, regions_.front(), options);
    }
  }

  const QueryPlan* plan_;
  reader::Session* session_;
  std::span<const region::Region> regions_;
  bool is_first_;
  std::optional<reader::Format2Reader> reader_;
  Stream stream_;
};

QueryPlan::QueryPlan(reader::Session& session, std::vector<region::Region> regions, QueryOptions options)
    : regions_(std::move(regions)), options_(std::move(options)), archive_format_(reader::archive_format(session)) {
  check_options(options_, archive_format_);
  if (archive_format_ == 1) return;
  reader::Format2Reader reader(session);
  options_.samples = region::resolve_samples(reader, options_.samples);
  if (options_.format == Format::vcf) columns_ = std::make_shared<VcfColumns>(vcf_columns(reader, regions_, options_));
}

size_t QueryPlan::size() const noexcept {
  return options_.format == Format::gfa ? std::min<size_t>(regions_.size(), 1) : regions_.size();
}

size_t QueryPlan::prefetch(reader::Session& session, size_t first) const {
  if (size() == 1 || archive_format_ == 1) return size();
  reader::Format2Reader reader(session);
  return first + region::prefetch_regions(reader, std::span(regions_).subspan(first), options_.context);
}

std::unique_ptr<TextStream> QueryPlan::open(reader::Session& session, size_t part) const {
  return std::make_unique<PartStream>(*this, session, part);
}

std::unique_ptr<TextStream> open_query(reader::Session& session, std::vector<region::Region> regions,
                                       QueryOptions options) {
  return std::make_unique<WholeStream>(session, std::move(regions), std::move(options));
}

}  // namespace pngr::output
