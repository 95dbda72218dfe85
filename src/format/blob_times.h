// How long the block codec takes, for traces. Decoders need not know that they are timed.
#pragma once
#include <utility>

namespace pngr::format {

// While it lives, this thread's time in the codec is added to its fields. With no clock they stay 0.
class BlobTimes {
 public:
  explicit BlobTimes(double (*clock)()) noexcept : clock_(clock), outer_(std::exchange(current_, this)) {}
  BlobTimes(const BlobTimes&) = delete;
  BlobTimes& operator=(const BlobTimes&) = delete;
  ~BlobTimes() { current_ = outer_; }

  template <class Work>
  static auto timed(double BlobTimes::* field, const Work& work) {
    if (current_ == nullptr || current_->clock_ == nullptr) return work();
    const double start = current_->clock_();
    const auto result = work();
    current_->*field += current_->clock_() - start;
    return result;
  }

  double check_ms = 0;
  double decompress_ms = 0;

 private:
  static inline thread_local BlobTimes* current_ = nullptr;
  double (*clock_)();
  BlobTimes* outer_;
};

}  // namespace pngr::format
