#include "io/json.h"

#include <nlohmann/json.hpp>

#include "base/fail.h"
#include "io/line_reader.h"

namespace pngr::io {
namespace {

// Refuses deep nesting before anything is built. The parser's own callback takes quadratic time on a list of objects.
class DepthCheck final : public nlohmann::json::json_sax_t {
 public:
  explicit DepthCheck(std::string_view name) : name_(name) {}

  bool start_object(size_t /*size*/) override { return enter(); }
  bool start_array(size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool key(string_t& /*value*/) override { return true; }
  // The parse that follows reports it.
  bool parse_error(size_t /*at*/, const std::string& /*token*/, const nlohmann::json::exception& /*error*/) override {
    return false;
  }

 private:
  bool enter() {
    constexpr int kDeepest = 64;
    if (++depth_ <= kDeepest) return true;
    fail(ErrorKind::limit, "{}: its JSON nests deeper than the limit of {}", name_, kDeepest);
  }
  bool leave() {
    --depth_;
    return true;
  }

  std::string_view name_;
  int depth_ = 0;
};

}  // namespace

struct Json::Builder {
  static Json build(const nlohmann::json& node, std::string place, bool top = false) {
    Json json;
    if (node.is_number_unsigned()) json.value_ = node.get<u64>();
    if (node.is_string()) json.value_ = node.get<std::string>();
    if (node.is_array()) {
      auto& items = json.value_.emplace<Array>().items;
      items.reserve(node.size());
      for (const auto& item : node) {
        items.push_back(build(item, text("{}{}[{}]", place, top ? ": " : "", items.size())));
      }
    }
    if (node.is_object()) {
      auto& object = json.value_.emplace<Object>();
      for (const auto& [key, member] : node.items()) {
        if (member.is_null()) continue;
        object.keys.push_back(key);
        object.values.push_back(build(member, text("{}{}{:.60}", place, top ? ": " : ".", key)));
      }
    }
    json.place_ = std::move(place);
    return json;
  }
};

Json Json::parse(std::string_view content, std::string_view name) {
  DepthCheck depth(name);
  nlohmann::json::sax_parse(content, &depth, nlohmann::json::input_format_t::json, true, /*ignore_comments=*/true);
  try {
    const auto document = nlohmann::json::parse(content, nullptr, true, /*ignore_comments=*/true);
    return Builder::build(document, std::string(name), true);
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
