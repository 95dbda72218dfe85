#include "source/gfa_path_packer.h"

#include "base/fail.h"
#include "io/parallel.h"

namespace pngr::source {
namespace {

constexpr size_t kChunkBytes = size_t{256} << 10;
constexpr size_t kBatchBytes = size_t{8} << 20;

}  // namespace

std::string line_place(std::string_view file_name, u64 line) { return text("{}: line {}", file_name, line); }

PathPacker::PathPacker(std::string file_name, const io::Path& scratch_dir, unsigned threads)
    : file_name_(std::move(file_name)), threads_(threads), packed_{io::ScratchStream(scratch_dir)} {}

void PathPacker::add(PathId path, u64 line, std::string_view steps, StepSyntax syntax) {
  for (size_t start = 0, end = 0; end < steps.size();) {
    const size_t last = next_step(steps, start + kChunkBytes, syntax);
    end = next_step(steps, last + 1, syntax);
    filling_.chunks.push_back({filling_.text.size(), end - start, line, path, syntax, start != 0});
    filling_.text.raw(steps.substr(start, end - start));
    filling_.text.zeros(kStepPadding + 1);
    if (filling_.text.size() >= kBatchBytes) start_batch();
    start = last;
  }
}

void PathPacker::start_batch() {
  if (running_.valid()) running_.get();
  std::swap(filling_, packing_);
  filling_.text.clear();
  filling_.chunks.clear();
  running_ = std::async(threads_ > 1 ? std::launch::async : std::launch::deferred, [this] { pack(packing_); });
}

void PathPacker::pack(const Batch& batch) {
  const unsigned threads = std::max(threads_, 2U) - 1;
  io::pipeline(
      batch.chunks.size(), threads, size_t{4} * threads,
      [&](size_t item, unsigned) {
        const TextChunk& chunk = batch.chunks[item];
        ByteWriter out;
        at_place([&] { return line_place(file_name_, chunk.line); },
                 [&] { pack_steps(as_text(batch.text.bytes().subspan(chunk.offset, chunk.size)), chunk.syntax, out); });
        return out;
      },
      [&](size_t item, const ByteWriter& out) {
        packed_.add(out.bytes(), batch.chunks[item].path, batch.chunks[item].continues);
      });
}

PackedPaths PathPacker::finish() {
  start_batch();
  running_.get();
  packed_.steps.finish();
  return std::move(packed_);
}

}  // namespace pngr::source
