// The text outputs of a query. Contents: docs/regions.md.
#pragma once
#include <memory>
#include <optional>

#include "output/text_stream.h"
#include "region/sites.h"

namespace pngr::output {

enum class Format : u8 { gfa, fasta, bed, vcf, json, svg };
inline constexpr std::array<std::string_view, 6> kFormatNames = {"gfa", "fasta", "bed", "vcf", "json", "svg"};

// By its name or a file extension in any case, such as "fasta" or "fa".
[[nodiscard]] std::optional<Format> format_named(std::string_view name);

// An `unsupported` error for format 1, which says what to do.
void expect_whole_haplotypes(unsigned archive_format);

struct QueryOptions {
  Format format = Format::gfa;
  u64 context = region::kDefaultContext;
  std::vector<std::string> samples;  // as in region::PassOptions
  bool collapse = false;             // FASTA: one record for each distinct sequence
  bool p_lines = false;              // GFA: P lines in place of W lines
  bool node_ids = false;             // GFA: name segments by node id
};

struct VcfColumns;

// A query cut into parts that do not depend on each other: their texts, in order, are the output. Threads may share it,
// each with a session of its own on the same archive.
class QueryPlan {
 public:
  // Checks the options against the archive. A step in the sense of reader/session.h.
  QueryPlan(reader::Session& session, std::vector<region::Region> regions, QueryOptions options);

  [[nodiscard]] size_t size() const noexcept;
  // Reads what the parts from `first` on begin with, as much as the caches can keep, and returns the end of those
  // parts. That takes two rounds for all, where each alone would take two. A step, too.
  [[nodiscard]] size_t prefetch(reader::Session& session, size_t first) const;
  // Reads nothing. The plan and the session must outlive the stream.
  [[nodiscard]] std::unique_ptr<TextStream> open(reader::Session& session, size_t part) const;

 private:
  class PartStream;

  std::vector<region::Region> regions_;
  QueryOptions options_;
  unsigned archive_format_;
  std::shared_ptr<const VcfColumns> columns_;
};

// The whole output as one stream. Reads nothing; the session must outlive the stream.
[[nodiscard]] std::unique_ptr<TextStream> open_query(reader::Session& session, std::vector<region::Region> regions,
                                                     QueryOptions options);

}  // namespace pngr::output
