// Reads archives. Archives and regions are cheap to copy and safe from many threads. Every failure is a pngr::Error.
// Guide: docs/cpp.md.
#pragma once
#include <functional>
#include <memory>
#include <string_view>

#include "pngr/error.h"
#include "pngr/export.h"
#include "pngr/results.h"

namespace pngr {

struct OpenSettings {
  std::vector<std::string> headers;  // for HTTP, each as "Name: value"
  double timeout_seconds = 15;
  std::uint64_t cache_bytes = std::uint64_t{48} << 20;  // of decoded tiles
  std::function<void()> poll;  // called now and then by a thread that is in a query; it throws to cancel that query
  std::function<void(std::string_view sentence)> note;  // what the user should know, such as a gap in a region
};

struct QuerySettings {
  std::uint64_t context = 100;
  std::vector<std::string> samples;  // keeps only these samples, `sample#haplotype`s or paths
};

struct TextSettings {
  std::string format;     // gfa, fasta, bed, vcf, json or svg; if empty, a file's extension, or else gfa
  bool collapse = false;  // FASTA: one record for each distinct sequence
  bool p_lines = false;   // GFA: P lines in place of W lines
  bool node_ids = false;  // GFA: name segments by node id
  unsigned threads = 1;
};

using WriteText = std::function<void(std::string_view text)>;

// The answer to one query. Of format 1, it has text only.
class PNGR_API Region {
 public:
  [[nodiscard]] const Location& location() const noexcept;
  [[nodiscard]] std::vector<Location> gaps() const;  // the parts of it that the queried path does not cover

  // The trimmed rows: the queried path's first, then by name.
  [[nodiscard]] const std::vector<Haplotype>& haplotypes() const;
  // The bases of `haplotypes().at(row)`, in the direction of the queried path.
  [[nodiscard]] std::string sequence(std::size_t row) const;
  [[nodiscard]] Graph graph() const;
  [[nodiscard]] Variants variants() const;

  // These stream, in bounded memory. A name that ends in ".gz" gets BGZF.
  void write(const WriteText& write, const TextSettings& settings) const;
  void save(const std::string& path, const TextSettings& settings = {}) const;

  struct State;

 private:
  friend class Archive;
  explicit Region(std::shared_ptr<State> state) noexcept : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

class PNGR_API Archive {
 public:
  // `location` is a path, or an http or https URL. Reads the first 16 KiB.
  explicit Archive(const std::string& location, OpenSettings settings = {});

  [[nodiscard]] const std::string& location() const noexcept;  // a path is made absolute
  [[nodiscard]] const OpenSettings& settings() const noexcept;
  [[nodiscard]] unsigned format() const noexcept;

  // `region` is NAME:START-END, a path's name or a gene.
  [[nodiscard]] Region query(std::string_view region, const QuerySettings& settings = {}) const;
  // Many intervals at once, with shared reads. One that no path covers has no rows, and gets a note.
  [[nodiscard]] Liftover lift(const std::vector<Location>& intervals, const QuerySettings& settings = {},
                              unsigned threads = 1) const;
  // Many regions as one text, as `pngr query` writes it.
  void write(const std::vector<std::string>& regions, const WriteText& write, const TextSettings& text,
             const QuerySettings& settings = {}) const;
  void save(const std::vector<std::string>& regions, const std::string& path, const TextSettings& text = {},
            const QuerySettings& settings = {}) const;

  // Genes by id, name or alias, in any letter case.
  [[nodiscard]] std::vector<Gene> search(std::string_view name, bool prefix = false) const;
  // Every path that can be queried.
  [[nodiscard]] std::vector<Haplotype> paths() const;
  // Reads no tile, so a whole chromosome is quick.
  [[nodiscard]] Summary summary(std::string_view region, std::uint64_t most_bins = 512) const;
  void clear_caches() const;

  struct State;

 private:
  std::shared_ptr<State> state_;
};

}  // namespace pngr
