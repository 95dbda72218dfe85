// BED and FASTA: the trimmed rows.
#include <map>
#include <utility>

#include "base/escape.h"
#include "base/hash.h"
#include "base/number_text.h"
#include "output/names.h"
#include "output/streams.h"
#include "region/pass_finder.h"
#include "region/speller.h"

namespace pngr::output {
namespace {

using region::Pass;
using region::Spelling;

class BedStream : public TextStream {
 public:
  BedStream(reader::Format2Reader& reader, const region::Region& region, const QueryOptions& options)
      : finder_(reader, region, {options.context, options.samples, false}),
        label_('\t' + table_cell(region.label) + "\t.\t") {}

  bool next(std::string& out) override {
    region::Passes found = finder_.finish();
    notes = std::move(found.notes);
    for (const Pass& pass : found.passes) {
      if (!pass.row) continue;
      out += first_cell(found.names[pass.name]);
      out += '\t';
      append_number(out, pass.row->bases.start);
      out += '\t';
      append_number(out, pass.row->bases.end);
      out += label_;
      out += pass.row->reverse ? "-\n" : "+\n";
    }
    return false;
  }

 private:
  region::PassFinder finder_;
  std::string label_;
};

class FastaStream : public TextStream {
 public:
  FastaStream(reader::Format2Reader& reader, const region::Region& region, const QueryOptions& options)
      : reader_(&reader), finder_(reader, region, {options.context, options.samples}), grouping_(options.collapse) {}

  bool next(std::string& out) override {
    if (!speller_) {
      found_ = finder_.finish();
      notes = std::move(found_.notes);
      speller_.emplace(*reader_, found_, region::row_spellings(found_));
    }
    speller_->prepare();
    if (grouping_) {
      group_some();
      return true;
    }
    speller_->write(
        out, out.size() + kChunkBytes, [&](size_t row) { append_header(out, row); },
        [&](size_t row) { end_record(out, row); });
    return !speller_->done();
  }

 private:
  // A space would end the record's name, and a comma its place in a list of members.
  void append_name(std::string& out, const Spelling& row) const {
    out += escape_letters(found_.names[row.pass->name], " ,");
    out += ':';
    append_number(out, row.bases.start);
    out += '-';
    append_number(out, row.bases.end);
  }

  void append_header(std::string& out, size_t index) const {
    const Spelling& row = speller_->spellings()[index];
    out += '>';
    append_name(out, row);
    out += row.turned ? " strand=-" : " strand=+";
    if (!groups_.empty()) {
      out += " count=";
      append_number(out, groups_[index].size());
      for (const Spelling& member : groups_[index]) {
        out += &member == groups_[index].data() ? " members=" : ",";
        append_name(out, member);
      }
    }
    out += '\n';
  }

  // `samtools faidx` refuses a file that ends in a record with no bases, unless its empty line ends in CRLF.
  void end_record(std::string& out, size_t index) const {
    const std::vector<Spelling>& rows = speller_->spellings();
    out += index + 1 == rows.size() && rows[index].bases.empty() ? "\r\n" : "\n";
  }

  // Rows are told apart by their hashes, so that none has to be kept. The first of each group is then spelled again.
  void group_some() {
    const auto hash_pending = [&] {
      hash_.add(as_bytes(pending_));
      pending_.clear();
    };
    const auto end_row = [&](size_t row) {
      hash_pending();
      const auto [entry, is_new] = group_of_.try_emplace(std::exchange(hash_, {}).digest(), groups_.size());
      if (is_new) groups_.emplace_back();
      groups_[entry->second].push_back(speller_->spellings()[row]);
    };
    speller_->write(pending_, kChunkBytes, [](size_t) {}, end_row);
    hash_pending();
    if (!speller_->done()) return;
    std::vector<Spelling> firsts;
    firsts.reserve(groups_.size());
    for (const std::vector<Spelling>& group : groups_) firsts.push_back(group.front());
    speller_.emplace(*reader_, found_, std::move(firsts));
    grouping_ = false;
  }

  reader::Format2Reader* reader_;
  region::PassFinder finder_;
  region::Passes found_;
  std::optional<region::Speller> speller_;

  bool grouping_;
  std::string pending_;
  Blake3 hash_;
  std::map<Digest, size_t> group_of_;
  std::vector<std::vector<Spelling>> groups_;
};

}  // namespace

Stream open_bed(reader::Format2Reader& reader, const region::Region& region, const QueryOptions& options) {
  return std::make_unique<BedStream>(reader, region, options);
}

Stream open_fasta(reader::Format2Reader& reader, const region::Region& region, const QueryOptions& options) {
  return std::make_unique<FastaStream>(reader, region, options);
}

}  // namespace pngr::output
