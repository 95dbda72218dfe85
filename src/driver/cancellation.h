// Stops the requests of one round, wherever they are waiting. Safe from many threads.
#pragma once
#include <condition_variable>
#include <mutex>

#include "driver/connection.h"

namespace pngr::driver {

class Cancellation {
 public:
  // A request that is just opening its socket misses this, so repeat it until all have returned.
  void cancel();
  // These two throw a `cancelled` error after `cancel`.
  void check();
  void sleep(u32 milliseconds);

  // While it lives, `cancel` interrupts the connection.
  class Watch {
   public:
    Watch(Cancellation& cancellation, Connection& connection);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

   private:
    Cancellation* cancellation_;
    Connection* connection_;
  };

 private:
  std::mutex mutex_;
  std::condition_variable woken_;
  bool cancelled_ = false;
  std::vector<Connection*> busy_;
};

}  // namespace pngr::driver
