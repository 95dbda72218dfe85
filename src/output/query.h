// The text outputs of a query. Contents: docs/regions.md.
#pragma once
#include <memory>
#include <optional>

#include "output/text_stream.h"
#include "region/sites.h"

namespace pngr::output {

enum class Format : u8 { gfa, fasta, bed, vcf, json, svg };

// By its name or a file extension in any case, such as "fasta" or "fa".
[[nodiscard]] std::optional<Format> format_named(std::string_view name);

struct QueryOptions {
  Format format = Format::gfa;
  u64 context = region::kDefaultContext;
  std::vector<std::string> samples;  // as in region::PassOptions
  bool collapse = false;             // FASTA: one record for each distinct sequence
  bool p_lines = false;              // GFA: P lines in place of W lines
  bool node_ids = false;             // GFA: name segments by node id
};

// A query cut into parts that do not depend on each other: their texts, in order, are the output. Threads may share it.
class QueryPlan {
 public:
  // Checks the options against the archive. A step in the sense of reader/session.h.
  QueryPlan(reader::Session& session, std::vector<region::Region> regions, QueryOptions options);

  [[nodiscard]] size_t size() const noexcept { return parts_.size(); }
  // Roughly how much text a part has, so that a caller knows which ones it can hold in memory.
  [[nodiscard]] u64 bases(size_t part) const noexcept;
  // Reads nothing. The plan and the session, which may be any on the same archive, must outlive the stream.
  [[nodiscard]] std::unique_ptr<TextStream> open(reader::Session& session, size_t part) const;

 private:
  class PartStream;

  std::vector<region::Region> regions_;
  QueryOptions options_;
  unsigned archive_format_;
  std::vector<region::Haplotype> haplotypes_;
  std::vector<Interval> parts_;  // of `regions_`
};

// The whole output as one stream. Reads nothing; the session must outlive the stream.
[[nodiscard]] std::unique_ptr<TextStream> open_query(reader::Session& session, std::vector<region::Region> regions,
                                                     QueryOptions options);

}  // namespace pngr::output
