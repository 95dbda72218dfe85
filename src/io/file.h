// An open file. Every failure is an `io` error that names it.
#pragma once
#include <filesystem>
#include <string>

#include "base/types.h"

namespace pngr::io {

using Path = std::filesystem::path;

// Throws an `io` error from `errno`: "NAME: cannot ACTION: REASON".
[[noreturn]] void fail_system(std::string_view name, std::string_view action);

// `read_at` and `write_at` are safe from many threads.
class File {
 public:
  [[nodiscard]] static File open(const Path& path);  // for reading
  // An empty file in `folder` that has no name, so nothing is left of it however the process ends.
  [[nodiscard]] static File scratch(const Path& folder);

  // Takes over `descriptor`. `name` is for messages.
  File(int descriptor, std::string name) noexcept : descriptor_(descriptor), name_(std::move(name)) {}
  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  [[nodiscard]] int descriptor() const noexcept { return descriptor_; }
  [[nodiscard]] const std::string& name() const noexcept { return name_; }
  [[nodiscard]] File duplicate() const;
  [[nodiscard]] u64 size() const;
  // Differs once the file has been written to.
  [[nodiscard]] std::string version() const;

  void read_at(u64 offset, std::span<u8> out) const;  // a `changed` error if the file ends first
  void write_at(u64 offset, Bytes bytes) const;
  void resize(u64 size) const;

 private:
  int descriptor_;
  std::string name_;
};

}  // namespace pngr::io
