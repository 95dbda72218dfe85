// Packs the steps of path lines on other threads while the file is still being read.
#pragma once
#include <future>

#include "io/scratch.h"
#include "source/gfa_steps.h"

namespace pngr::source {

// Compact steps of one path. Each chunk after a path's first begins with the last step of the chunk before it, so any
// chunk can be checked alone.
struct StepChunk {
  ByteRange range;
  PathId path = 0;
  bool continues = false;
};

struct PackedPaths {
  io::ScratchStream steps;
  std::vector<StepChunk> chunks;  // by path; an empty path has none

  [[nodiscard]] Bytes bytes(const StepChunk& chunk) const noexcept {
    return steps.bytes().subspan(chunk.range.offset, chunk.range.length);
  }
  void add(Bytes bytes, PathId path, bool continues) {
    chunks.push_back({{steps.size(), bytes.size()}, path, continues});
    steps.append(bytes);
  }
};

// "NAME: line N", for messages.
[[nodiscard]] std::string line_place(std::string_view file_name, u64 line);

class PathPacker {
 public:
  PathPacker(std::string file_name, const io::Path& scratch_dir, unsigned threads);

  // Bad syntax is reported, with its line, by a later call.
  void add(PathId path, u64 line, std::string_view steps, StepSyntax syntax);
  [[nodiscard]] PackedPaths finish();

 private:
  struct TextChunk {
    size_t offset;
    size_t size;
    u64 line;
    PathId path;
    StepSyntax syntax;
    bool continues;
  };
  struct Batch {
    ByteWriter text;
    std::vector<TextChunk> chunks;
  };

  void start_batch();
  void pack(const Batch& batch);

  std::string file_name_;
  unsigned threads_;
  PackedPaths packed_;
  Batch filling_;
  Batch packing_;
  std::future<void> running_;  // last, so that it is waited for before what it uses is destroyed
};

}  // namespace pngr::source
