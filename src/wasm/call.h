// How C++ is offered to JavaScript. An operation is a function under a name:
//
//   void count_paths(Call& call, const Arguments& arguments, Reply& reply) {
//     reply.json().field("count", reader::Format2Reader(call.session()).root().path_count);
//   }
//   const Operation kCountPaths("countPaths", count_paths);    // await archive.calls.run("countPaths", {})
//
// When bytes are missing, the function is left by an exception, JavaScript fetches them, and it is run again with the
// same Call and a new Reply. To give its result in parts, it keeps its place in `state` and calls `more`.
#pragma once
#include "reader/session.h"
#include "reader/store.h"
#include "wasm/arguments.h"
#include "wasm/reply.h"

namespace pngr::wasm {

// An instance of the module holds one archive, so that closing it gives all its memory back.
void open_store(std::string name, const reader::StoreOptions& options);
[[nodiscard]] reader::Store& store();

class Call {
 public:
  [[nodiscard]] reader::Session& session();

  // Made by `make()` at the first step that gets through it, and kept for the later ones. One T for each operation.
  template <class T, class Make>
  T& state(const Make& make) {
    // This builds it in place, so T need not be movable
    if (!state_) state_ = std::shared_ptr<T>(new T(make()));
    return *static_cast<T*>(state_.get());
  }

  // This step's reply is not the last.
  void more() noexcept { more_ = true; }
  [[nodiscard]] bool take_more() noexcept;

 private:
  std::optional<reader::Session> session_;
  std::shared_ptr<void> state_;  // after the session, which it may point to
  bool more_ = false;
};

// Registers a function. Define one at file scope.
class Operation {
 public:
  using Function = void (*)(Call& call, const Arguments& arguments, Reply& reply);

  Operation(std::string_view name, Function function) noexcept;
  [[nodiscard]] static Function find(std::string_view name);

 private:
  std::string_view name_;
  Function function_;
  const Operation* next_;
};

// From the arguments `size`, `version` and `modified`.
[[nodiscard]] reader::Origin read_origin(const Arguments& arguments);

// The field `trace`, if the flag `trace` is set: what the call has read so far.
void write_trace(Call& call, const Arguments& arguments, Reply& reply);

}  // namespace pngr::wasm
