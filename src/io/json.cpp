#include "io/json.h"

#include <nlohmann/json.hpp>

#include "base/fail.h"
#include "io/line_reader.h"

namespace pngr::io {

struct Json::Builder {
  static Json build(const nlohmann::json& node, std::string place, int depth = 0) {
    constexpr int kDeepest = 64;
    if (depth > kDeepest) fail(ErrorKind::limit, "{} nests deeper than the limit of {}", place, kDeepest);
    const bool top = depth == 0;
    Json json;
    if (node.is_number_unsigned()) json.value_ = node.get<u64>();
    if (node.is_string()) json.value_ = node.get<std::string>();
    if (node.is_array()) {
      auto& items = json.value_.emplace<Array>().items;
      items.reserve(node.size());
      for (const auto& item : node) {
        items.push_back(build(item, text("{}{}[{}]", place, top ? ": " : "", items.size()), depth + 1));
      }
    }
    if (node.is_object()) {
      auto& object = json.value_.emplace<Object>();
      for (const auto& [key, member] : node.items()) {
        if (member.is_null()) continue;
        object.keys.push_back(key);
        object.values.push_back(build(member, text("{}{}{:.60}", place, top ? ": " : ".", key), depth + 1));
      }
    }
    json.place_ = std::move(place);
    return json;
  }
};

Json Json::parse(std::string_view content, std::string_view name) {
  try {
    const auto document = nlohmann::json::parse(content, nullptr, true, /*ignore_comments=*/true);
    return Builder::build(document, std::string(name));
  } catch (const nlohmann::json::exception& error) {
    const std::string_view reason = error.what();  // "[its id] its message"
    corrupt("{}: it is not valid JSON: {:.300}", name, reason.substr(reason.find(' ') + 1));
  }
}

Json Json::read(const Path& path) {
  constexpr size_t kLargest = size_t{64} << 20;
  LineReader lines(path);
  std::string content;
  while (const auto line = lines.next()) {
    if (content.size() + line->size() > kLargest) {
      fail(ErrorKind::limit, "{}: it is larger than the limit of {} bytes for JSON; split it", lines.name(), kLargest);
    }
    content.append(*line) += '\n';
  }
  return parse(content, lines.name());
}

template <class T>
const T& Json::as(std::string_view description) const {
  if (!std::holds_alternative<T>(value_)) corrupt("{} must be {}", place_, description);
  return std::get<T>(value_);
}

const std::string& Json::string() const { return as<std::string>("a string"); }

u64 Json::whole_number() const { return as<u64>("a whole number, 0 or more"); }

const std::vector<Json>& Json::items() const { return as<Array>("an array").items; }

const Json* Json::find(std::string_view key) const {
  const auto& object = as<Object>("an object");
  const auto found = std::ranges::find(object.keys, key);
  return found == object.keys.end() ? nullptr : &object.values[static_cast<size_t>(found - object.keys.begin())];
}

const Json& Json::at(std::string_view key) const {
  const Json* member = find(key);
  if (member == nullptr) corrupt("{} has no \"{}\"", place_, key);
  return *member;
}

}  // namespace pngr::io
