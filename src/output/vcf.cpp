// A region's sites as VCF 4.3.
#include "base/escape.h"
#include "base/number_text.h"
#include "base/text.h"
#include "base/version.h"
#include "output/names.h"
#include "output/streams.h"
#include "region/genotypes.h"

namespace pngr::output {
namespace {

using region::Genotypes;
using region::Site;

constexpr std::string_view kFieldLines =
    "##INFO=<ID=AC,Number=A,Type=Integer,Description=\"Haplotypes called with each alternate allele\">\n"
    "##INFO=<ID=AN,Number=1,Type=Integer,Description=\"Haplotypes called\">\n"
    "##INFO=<ID=AF,Number=A,Type=Float,Description=\"AC divided by AN\">\n"
    "##INFO=<ID=AT,Number=R,Type=String,Description=\"Each allele as a walk through the graph\">\n"
    "##INFO=<ID=MULTICOPY,Number=.,Type=String,Description=\"Haplotypes that cross the site more than once\">\n"
    "##FORMAT=<ID=GT,Number=1,Type=String,Description=\"Genotype; missing where a haplotype does not cross the site, "
    "or where its separate copies differ\">\n"
    "##FORMAT=<ID=CA,Number=1,Type=String,Description=\"The allele of every copy: as GT, with + between the copies of "
    "one haplotype\">\n";

std::string chrom_of(const region::Region& region, const VcfColumns& columns) {
  return vcf_contig(columns.whole_names ? region.name() : region.info().contig);
}

bool opens_sample(std::span<const region::Haplotype> haplotypes, size_t index) {
  return index == 0 || haplotypes[index].sample != haplotypes[index - 1].sample;
}

void append_allele(std::string& out, std::int32_t allele) {
  if (allele >= 10) return append_number(out, static_cast<u64>(allele));
  out += allele < 0 ? '.' : static_cast<char>('0' + allele);
}

// Six decimal places at most, with no zeros at the end.
void append_frequency(std::string& out, u64 count, u64 total) {
  constexpr u64 kUnit = 1'000'000;
  const u64 parts = total == 0 ? 0 : ((count * kUnit) + (total / 2)) / total;
  if (parts % kUnit == 0) return append_number(out, parts / kUnit);
  const size_t start = out.size();
  append_number(out, kUnit + parts);
  out.replace(start, 1, "0.");
  out.resize(out.find_last_not_of('0') + 1);
}

class VcfStream : public TextStream {
 public:
  VcfStream(reader::Format2Reader& reader, const region::Region& region, const QueryOptions& options,
            const VcfColumns& columns)
      : label_(region.label),
        chrom_(chrom_of(region, columns) + '\t'),
        haplotypes_(columns.haplotypes),
        finder_(reader, region, options.context, columns.haplotypes) {
    for (size_t i = 0; i < haplotypes_.size(); ++i) blank_ += opens_sample(haplotypes_, i) ? "\t." : "|.";
    for (const region::Haplotype& one : haplotypes_) names_.push_back(escape_letters(one.name(), region::kInfoLetters));
  }

  bool next(std::string& out) override {
    if (slices_.empty() && site_ == sites_.sites.size() && !next_sites()) return false;
    for (const size_t enough = out.size() + kChunkBytes; out.size() < enough;) {
      if (!slices_.empty()) {
        out += slices_.back();
        slices_.pop_back();
      } else if (site_ < sites_.sites.size()) {
        begin_record(out, site_++);
      } else {
        break;
      }
    }
    return true;
  }

 private:
  bool next_sites() {
    sites_ = {};
    site_ = 0;
    std::optional<region::Sites> found = finder_.next();
    if (!found) {
      if (multicopy_ != 0) {
        notes.push_back(
            text("{}: some haplotypes cross {} of its sites more than once; see INFO/MULTICOPY and FORMAT/CA", label_,
                 multicopy_));
      }
      return false;
    }
    sites_ = std::move(*found);
    notes.insert(notes.end(), sites_.notes.begin(), sites_.notes.end());
    genotyper_.emplace(sites_, haplotypes_.size());
    return true;
  }

  // A record can have gigabytes of alleles, so long ones are left out of the line, and written a slice at a time.
  void begin_record(std::string& out, u32 site) {
    line_.clear();
    append_record(line_, sites_.sites[site], genotyper_->at(site));
    std::string_view rest = line_;
    for (; !left_out_.empty(); left_out_.pop_back()) {
      const auto [place, text] = left_out_.back();
      slices_.push_back(rest.substr(place));
      slices_.insert(slices_.end(), text->slices.rbegin(), text->slices.rend());
      rest = rest.substr(0, place);
    }
    out += rest;
  }

  void append_text(std::string& line, const region::SlicedText& text) {
    constexpr u64 kLongestInLine = 256;
    if (text.size <= kLongestInLine) return text.append_to(line);
    left_out_.emplace_back(line.size(), &text);
  }

  void append_record(std::string& out, const Site& site, const Genotypes& genotypes) {
    const bool padded = site.needs_padding();
    out += chrom_;
    append_number(out, site.bases.start + (padded ? 0 : 1));
    out += "\t.";
    for (size_t i = 0; i < site.alleles.size(); ++i) {
      out += i < 2 ? '\t' : ',';
      if (padded) out += site.base_before;
      append_text(out, site.alleles[i].bases);
    }
    out += "\t.\tPASS\t";
    append_info(out, site, genotypes);
    if (!genotypes.copies.empty()) {
      ++multicopy_;
      append_copies(out, genotypes);
    } else if (site.alleles.size() <= 10) {
      append_digits(out, genotypes);
    } else {
      out += "\tGT";
      for (size_t i = 0; i < haplotypes_.size(); ++i) append_allele(out += blank_[2 * i], genotypes.alleles[i]);
    }
    out += '\n';
  }

  void append_info(std::string& out, const Site& site, const Genotypes& genotypes) {
    const std::vector<u32>& counts = genotypes.counts;
    u64 called = counts[0];
    for (size_t i = 1; i < counts.size(); ++i) {
      append_number(out += i == 1 ? "AC=" : ",", counts[i]);
      called += counts[i];
    }
    append_number(out += ";AN=", called);
    for (size_t i = 1; i < counts.size(); ++i) append_frequency(out += i == 1 ? ";AF=" : ",", counts[i], called);
    for (size_t i = 0; i < counts.size(); ++i) append_text(out += i == 0 ? ";AT=" : ",", site.alleles[i].traversal);
  }

  // The common case, in which every genotype has its place in a ready line.
  void append_digits(std::string& out, const Genotypes& genotypes) const {
    out += "\tGT";
    out += blank_;
    char* digit = out.data() + out.size() - blank_.size() + 1;
    for (const std::int32_t allele : genotypes.alleles) {
      *digit = allele < 0 ? '.' : static_cast<char>('0' + allele);
      digit += 2;
    }
  }

  void append_copies(std::string& out, const Genotypes& genotypes) const {
    const std::vector<region::Copy>& copies = genotypes.copies;
    for (size_t i = 0; i < copies.size(); ++i) {
      if (i != 0 && copies[i].haplotype == copies[i - 1].haplotype) continue;
      (out += i == 0 ? ";MULTICOPY=" : ",") += names_[copies[i].haplotype];
    }
    out += "\tGT:CA";
    auto copy = copies.begin();
    for (size_t first = 0, end = 0; first < haplotypes_.size(); first = end) {
      do {
        append_allele(out += blank_[2 * end], genotypes.alleles[end]);
      } while (++end < haplotypes_.size() && blank_[2 * end] == '|');
      for (size_t i = first; i < end; ++i) {
        out += i == first ? ':' : '|';
        const auto lead = copy;
        for (; copy != copies.end() && copy->haplotype == i; ++copy) {
          append_allele(copy == lead ? out : out += '+', static_cast<std::int32_t>(copy->allele));
        }
        if (copy == lead) append_allele(out, genotypes.alleles[i]);
      }
    }
  }

  std::string label_;
  std::string chrom_;
  std::span<const region::Haplotype> haplotypes_;
  std::string blank_;  // two bytes for each haplotype: what stands before it, and a dot
  std::vector<std::string> names_;
  region::SiteFinder finder_;
  region::Sites sites_;
  std::optional<region::Genotyper> genotyper_;
  u32 site_ = 0;
  u64 multicopy_ = 0;
  std::string line_;
  std::vector<std::pair<size_t, const region::SlicedText*>> left_out_;  // each with its place in the line
  std::vector<std::string_view> slices_;                                // what remains of the record, last first
};

}  // namespace

VcfColumns vcf_columns(reader::Format2Reader& reader, std::span<const region::Region> regions,
                       const QueryOptions& options) {
  VcfColumns columns{region::genotyped_haplotypes(reader, regions, options.samples)};
  std::map<std::string_view, const PathInfo*> by_contig;
  for (const region::Region& region : regions) {
    const PathInfo& first = *by_contig.emplace(region.info().contig, &region.info()).first->second;
    columns.whole_names |= !first.same_name(region.info());
  }
  return columns;
}

std::string vcf_header(std::span<const region::Region> regions, const VcfColumns& columns) {
  std::string out = text("##fileformat=VCFv4.3\n##source=pngr {}\n", kVersion);
  out += "##FILTER=<ID=PASS,Description=\"All filters passed\">\n";
  std::set<std::string> listed;
  for (const region::Region& region : regions) {
    const std::string chrom = chrom_of(region, columns);
    if (listed.insert(chrom).second) out += text("##contig=<ID={},length={}>\n", chrom, region.extent().end);
  }
  out += kFieldLines;
  out += "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO";
  if (!columns.haplotypes.empty()) out += "\tFORMAT";
  for (size_t i = 0; i < columns.haplotypes.size(); ++i) {
    if (opens_sample(columns.haplotypes, i)) out += '\t' + table_cell(columns.haplotypes[i].sample);
  }
  return out + '\n';
}

Stream open_vcf_records(reader::Format2Reader& reader, const region::Region& region, const QueryOptions& options,
                        const VcfColumns& columns) {
  return std::make_unique<VcfStream>(reader, region, options, columns);
}

}  // namespace pngr::output
