// Working data of any size: in memory while it is small, and in an unnamed file once it is not.
#pragma once
#include <memory>
#include <optional>

#include "base/bytes.h"
#include "io/mapped_file.h"

namespace pngr::io {

// Bytes that are written from front to back, and then read at random.
class ScratchStream {
 public:
  explicit ScratchStream(Path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] u64 size() const noexcept { return flushed_ + pending_.size(); }
  void append(Bytes bytes);
  template <class T>
  void push(const T& item) {
    append({reinterpret_cast<const u8*>(&item), sizeof item});
  }

  // Ends the writing. The views below are then valid as long as this stream, even if it is moved.
  void finish();
  [[nodiscard]] Bytes bytes() const noexcept { return mapped_ ? mapped_->bytes() : Bytes(pending_); }
  // For a stream that holds nothing but items of `push`.
  template <class T>
  [[nodiscard]] std::span<const T> items() const noexcept {
    return {reinterpret_cast<const T*>(bytes().data()), bytes().size() / sizeof(T)};
  }

 private:
  void flush();

  Path folder_;
  Buffer pending_;
  u64 flushed_ = 0;
  std::optional<File> file_;
  std::unique_ptr<MappedFile> mapped_;
};

// Bytes that start as zeros.
class ScratchBlock {
 public:
  ScratchBlock() = default;
  ScratchBlock(const Path& folder, size_t size);

  [[nodiscard]] u8* data() const noexcept { return data_; }

 private:
  Buffer memory_;
  std::unique_ptr<MappedFile> mapped_;
  u8* data_ = nullptr;
};

// A fixed number of plain values that start as zeros.
template <class T>
class ScratchArray {
 public:
  ScratchArray() = default;
  ScratchArray(const Path& folder, size_t size) : block_(folder, size * sizeof(T)), size_(size) {}

  [[nodiscard]] size_t size() const noexcept { return size_; }
  [[nodiscard]] T* data() const noexcept { return reinterpret_cast<T*>(block_.data()); }
  [[nodiscard]] T& operator[](size_t index) const noexcept { return data()[index]; }

 private:
  ScratchBlock block_;
  size_t size_ = 0;
};

}  // namespace pngr::io
