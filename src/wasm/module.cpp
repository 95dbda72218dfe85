// The module's whole interface: three exports and one import. js/src/core.ts is the other side.
#include <array>
#include <map>

#include "wasm/call.h"

#ifdef __wasm__
#define PNGR_EXPORT(name) __attribute__((export_name(name)))
#define PNGR_IMPORT(name) __attribute__((import_module("env"), import_name(name)))
#else  // the linters read this file with the native flags
#define PNGR_EXPORT(name)
#define PNGR_IMPORT(name)
#endif

extern "C" PNGR_IMPORT("now") double pngr_now();

namespace pngr::wasm {
namespace {

// No `Error`, so that nothing between the transport and `step` catches it.
struct BytesMissing {
  std::vector<ByteRange> ranges;
};

struct Module {
  Buffer input;
  Arguments arguments;
  std::optional<Reply> reply;
  std::optional<reader::Store> store;
  std::map<u32, Call> calls;
};

Module& instance() {
  static Module module;
  return module;
}

// Serves a round from the bytes that came with this step, or says which ranges to come back with.
class SuppliedTransport final : public reader::Transport {
 public:
  explicit SuppliedTransport(std::string name) : name_(std::move(name)) {}

  [[nodiscard]] std::string name() const override { return name_; }

  reader::Origin read(std::span<reader::Read> round, const reader::Poll& /*poll*/) override {
    const Arguments& arguments = instance().arguments;
    const std::vector<u64> offsets = arguments.numbers("readOffset");
    const std::vector<u64> lengths = arguments.numbers("readLength");
    const std::vector<Bytes> contents = arguments.all_bytes("readBytes");
    bool complete = true;
    for (auto& [range, bytes] : round) {
      size_t index = 0;
      while (index < contents.size() && !ByteRange{offsets.at(index), lengths.at(index)}.holds(range)) ++index;
      complete = index < contents.size();
      if (!complete) break;
      const Bytes rest = contents[index].subspan(std::min<u64>(range.offset - offsets[index], contents[index].size()));
      bytes.assign(rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(std::min<u64>(range.length, rest.size())));
    }
    if (complete) return read_origin(arguments);
    BytesMissing missing;
    for (const reader::Read& read : round) missing.ranges.push_back(read.range);
    throw missing;  // NOLINT(misc-throw-by-value-catch-by-reference)
  }

 private:
  std::string name_;
};

Status run(Call& call, Reply& reply) {
  Module& module = instance();
  module.arguments = Arguments(module.input);
  const auto work = [&] { Operation::find(module.arguments.text("operation"))(call, module.arguments, reply); };
  (void)call.take_more();
  if (module.store) {
    module.store->naming_errors(work);
  } else {
    work();
  }
  return call.take_more() ? Status::more : Status::done;
}

Status report(std::string_view kind, std::string_view message) {
  instance().reply.emplace().json().field("kind", kind).field("message", message);
  return Status::failed;
}

Status step(u32 id) {
  static constexpr std::array<std::string_view, 9> kKinds = {"usage", "not_found", "corrupt", "unsupported", "limit",
                                                             "io",    "http",      "changed", "cancelled"};
  Module& module = instance();
  try {
    return run(module.calls[id], module.reply.emplace());
  } catch (const BytesMissing& missing) {
    Reply& reply = module.reply.emplace();
    reply.json().key("ranges").begin_array();
    for (const ByteRange range : missing.ranges) {
      reply.json().begin_object().field("length", range.length);
      reply.bigint("offset", range.offset);
      reply.json().end_object();
    }
    reply.json().end_array();
    return Status::missing;
  } catch (const Error& error) {
    return report(kKinds.at(static_cast<size_t>(error.kind())), error.what());
  } catch (const std::exception&) {  // the standard library throws only when memory runs out
    module.calls.erase(id);
    return report("limit", "this needs more memory than WebAssembly has; ask for a smaller region");
  }
}

}  // namespace

void open_store(std::string name, const reader::StoreOptions& options) {
  instance().store.emplace(std::make_unique<SuppliedTransport>(std::move(name)), options, pngr_now);
}

reader::Store& store() {
  std::optional<reader::Store>& opened = instance().store;
  if (!opened) fail(ErrorKind::usage, "no archive is open");
  return *opened;
}

reader::Origin read_origin(const Arguments& arguments) {
  return {arguments.optional_number("size").value_or(reader::kUnknownSize),
          arguments.optional_text("version").value_or(""), arguments.optional_text("modified").value_or("")};
}

// Room for the arguments of the next step.
extern "C" PNGR_EXPORT("input") u8* pngr_input(size_t size) {
  instance().reply.reset();
  instance().input = Buffer(size);
  return instance().input.data();
}

// Starts or continues the call `id`. The result is laid out as Reply::finish says, and lasts until the next `input`.
extern "C" PNGR_EXPORT("step") const std::uintptr_t* pngr_step(u32 id) {
  const Status status = step(id);
  if (status == Status::done || status == Status::failed) instance().calls.erase(id);
  return instance().reply->finish(status);
}

// Gives up a call that has not ended.
extern "C" PNGR_EXPORT("end") void pngr_end(u32 id) { instance().calls.erase(id); }

}  // namespace pngr::wasm
