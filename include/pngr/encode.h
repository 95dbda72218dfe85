// Writes archives. Guide: docs/cpp.md.
#pragma once
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "pngr/error.h"
#include "pngr/export.h"

namespace pngr {

// The fields mean what the options of `pngr encode` do.
struct EncodeSettings {
  unsigned format = 2;
  bool force = false;
  std::optional<std::string> sample;
  std::optional<std::uint32_t> reference_haplotype;
  std::optional<std::string> contig;
  std::optional<std::uint64_t> start;
  std::optional<std::uint64_t> end;
  std::string annotations;
  std::optional<std::string> annotation_sample;
  std::optional<std::uint64_t> window_size;
  bool path_membership = false;
  std::string title;
  std::string scratch_dir;
  unsigned threads = 0;  // 0 is every core

  // Called on the caller's thread, at each phase's start and end and up to twenty times a second between them. `total`
  // is 0 if it is not known. It may throw, which cancels the work and leaves no file.
  std::function<void(std::string_view phase, std::uint64_t done, std::uint64_t total)> progress;
  std::function<void(std::string_view sentence)> note;
};

// `input` is GBZ, or GFA, plain or gzipped.
PNGR_API void encode(const std::string& input, const std::string& output, const EncodeSettings& settings = {});

}  // namespace pngr
