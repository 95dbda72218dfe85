#include "driver/cancellation.h"

#include "base/fail.h"

namespace pngr::driver {

void Cancellation::cancel() {
  const std::scoped_lock lock(mutex_);
  cancelled_ = true;
  for (Connection* connection : busy_) connection->interrupt();
  woken_.notify_all();
}

void Cancellation::check() {
  const std::scoped_lock lock(mutex_);
  if (cancelled_) fail(ErrorKind::cancelled, "the request was cancelled");
}

void Cancellation::sleep(u32 milliseconds) {
  {
    std::unique_lock lock(mutex_);
    woken_.wait_for(lock, std::chrono::milliseconds(milliseconds), [&] { return cancelled_; });
  }
  check();
}

Cancellation::Watch::Watch(Cancellation& cancellation, Connection& connection)
    : cancellation_(&cancellation), connection_(&connection) {
  const std::scoped_lock lock(cancellation_->mutex_);
  cancellation_->busy_.push_back(connection_);
}

Cancellation::Watch::~Watch() {
  const std::scoped_lock lock(cancellation_->mutex_);
  std::erase(cancellation_->busy_, connection_);
}

}  // namespace pngr::driver
