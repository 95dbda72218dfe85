// A file that appears under its name only when it is whole.
#pragma once
#include <optional>

#include "io/file.h"
#include "io/signals.h"

namespace pngr::io {

struct OutputOptions {
  bool replace = false;       // an existing file is an error without this
  bool keep_partial = false;  // leave the temporary file after a failure
};

// A `usage` error if `output` and `input` are one file, by any spelling or link. Either may be empty or not exist yet.
// `role` says what the input is: "the input", "the archive".
void refuse_overwriting(const Path& output, const Path& input, std::string_view role);

// Writes a locked temporary sibling, which `commit` flushes and renames. Without a commit the sibling is removed: at
// once, also on SIGINT and SIGTERM, or by the next run after SIGKILL. A second writer of the same name is refused.
class OutputFile {
 public:
  OutputFile(Path path, OutputOptions options);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // Buffered. Starts the write-back early, so that `commit` has little to wait for.
  void append(Bytes bytes);
  // Overwrites bytes that were appended.
  void write_at(u64 offset, Bytes bytes);
  void truncate(u64 size);
  [[nodiscard]] u64 size() const noexcept { return size_; }

  // The sibling with all that was appended, open for reading too. Its name in messages is the final one.
  [[nodiscard]] const File& flushed();
  [[nodiscard]] const Path& temporary_path() const noexcept { return temporary_; }
  void commit();

 private:
  void flush();

  Path path_;
  Path temporary_;
  OutputOptions options_;
  File file_;
  std::optional<RemoveOnSignal> guard_;
  Buffer pending_;
  u64 size_ = 0;
  u64 written_back_ = 0;
  bool committed_ = false;
};

}  // namespace pngr::io
