// The outputs of format 2, one file for each. Opening one reads nothing, and its arguments must outlive it.
#pragma once
#include "output/query.h"

namespace pngr::output {

using Stream = std::unique_ptr<TextStream>;

// A step in JSON.
[[nodiscard]] constexpr i64 signed_id(Handle handle) noexcept {
  const auto id = static_cast<i64>(node_of(handle));
  return is_reverse(handle) ? -id : id;
}

[[nodiscard]] Stream open_bed(reader::Format2Reader& reader, const region::Region& region, const QueryOptions& options);
[[nodiscard]] Stream open_fasta(reader::Format2Reader& reader, const region::Region& region,
                                const QueryOptions& options);
[[nodiscard]] Stream open_json(reader::Format2Reader& reader, const region::Region& region,
                               const QueryOptions& options);
// One graph for all the regions.
[[nodiscard]] Stream open_gfa(reader::Format2Reader& reader, std::span<const region::Region> regions,
                              const QueryOptions& options);

// What the records of all the regions of one VCF file share.
struct VcfColumns {
  std::vector<region::Haplotype> haplotypes;
  bool whole_names = false;  // CHROM is not just the contig, since two of the regions' paths share that
};

[[nodiscard]] VcfColumns vcf_columns(reader::Format2Reader& reader, std::span<const region::Region> regions,
                                     const QueryOptions& options);
[[nodiscard]] std::string vcf_header(std::span<const region::Region> regions, const VcfColumns& columns);
[[nodiscard]] Stream open_vcf_records(reader::Format2Reader& reader, const region::Region& region,
                                      const QueryOptions& options, const VcfColumns& columns);

}  // namespace pngr::output
