#include "wasm/call.h"

#include <utility>

namespace pngr::wasm {
namespace {

const Operation*& last_operation() noexcept {
  static const Operation* last = nullptr;
  return last;
}

}  // namespace

reader::Session& Call::session() { return session_ ? *session_ : session_.emplace(store()); }

bool Call::take_more() noexcept { return std::exchange(more_, false); }

Operation::Operation(std::string_view name, Function function) noexcept
    : name_(name), function_(function), next_(std::exchange(last_operation(), this)) {}

Operation::Function Operation::find(std::string_view name) {
  for (const Operation* operation = last_operation(); operation != nullptr; operation = operation->next_) {
    if (operation->name_ == name) return operation->function_;
  }
  fail(ErrorKind::usage, "there is no operation {}", name);
}

void write_trace(Call& call, const Arguments& arguments, Reply& reply) {
  if (!arguments.flag("trace")) return;
  reply.json().key("trace").begin_object();
  reader::write_trace_fields(reply.json(), call.session().trace(), reader::TraceDetail::ranges);
  reply.json().end_object();
}

}  // namespace pngr::wasm
