// A stream whose text is one JSON document, written a step at a time.
#pragma once
#include "base/json_writer.h"
#include "output/text_stream.h"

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

  std::string text_;
  JsonWriter json_{text_};
};

}  // namespace pngr::output
