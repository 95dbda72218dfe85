// A stream whose text is one JSON document, written a step at a time.
#pragma once
#include "base/json_writer.h"
#include "output/text_stream.h"
#include "region/region.h"

namespace pngr::output {

class JsonSteps : public TextStream {
 public:
  bool next(std::string& out) final {
    const bool more = step();
    out += text_;
    text_.clear();
    return more;
  }

 protected:
  // Writes the next part, and says whether another follows.
  virtual bool step() = 0;

  JsonWriter& write_bases(Interval bases) { return json_.field("start", bases.start).field("end", bases.end); }

  // Opens the document, and says what was asked for. The list of gaps is left open.
  void write_query(unsigned format, const region::Region& region, u64 context) {
    json_.begin_object().field("format", format).field("region", region.label).field("name", region.name());
    write_bases(region.bases).field("context", context).key("gaps").begin_array();
    for (const Interval gap : region.gaps()) json_.object([&] { write_bases(gap); });
  }

  std::string text_;
  JsonWriter json_{text_};
};

}  // namespace pngr::output
