// A file or a pipe, read once from front to back, and inflated if it is gzip or bgzip.
#pragma once
#include <functional>
#include <memory>

#include "io/file.h"

namespace pngr::io {

// Sees every byte of the file as it is stored, in order: for a hash, or for progress.
using RawObserver = std::function<void(Bytes)>;

// `File::open`, and standard input for "-".
[[nodiscard]] File open_input(const Path& path);

// Damaged or truncated gzip is a `corrupt` error that names the file.
class InputStream {
 public:
  explicit InputStream(File file, RawObserver observer = {});
  InputStream(const InputStream&) = delete;
  InputStream& operator=(const InputStream&) = delete;
  ~InputStream();

  [[nodiscard]] const File& file() const noexcept { return file_; }
  [[nodiscard]] bool gzipped() const noexcept { return inflater_ != nullptr; }
  // Fills the front of `out`, which is not empty. Returns how many bytes; 0 only at the end.
  size_t read(std::span<u8> out);

 private:
  struct Inflater;

  size_t read_raw(std::span<u8> out);
  bool refill();
  size_t read_inflated(std::span<u8> out);

  File file_;
  std::string version_;  // empty for a pipe
  RawObserver observer_;
  Buffer raw_;
  Bytes unread_;  // in `raw_`
  std::unique_ptr<Inflater> inflater_;
};

}  // namespace pngr::io
