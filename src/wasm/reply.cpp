#include "wasm/reply.h"

#include "base/text.h"

namespace pngr::wasm {

void Reply::bigint(std::string_view name, u64 value) {
  json_.key(name).begin_object().field("$bigint", text("{}", value)).end_object();
}

void Reply::add_column(std::string_view name, std::span<const std::byte> content, size_t item_size,
                       std::shared_ptr<const void> owner) {
  json_.key(name).begin_object().field("$column", owners_.size()).end_object();
  owners_.push_back(std::move(owner));
  table_.insert(table_.end(), {reinterpret_cast<std::uintptr_t>(content.data()), content.size(), item_size});
}

const std::uintptr_t* Reply::finish(Status status) {
  json_.end_object();
  table_[0] = static_cast<std::uintptr_t>(status);
  table_[1] = reinterpret_cast<std::uintptr_t>(text_.data());
  table_[2] = text_.size();
  table_[3] = owners_.size();
  return table_.data();
}

}  // namespace pngr::wasm
