// Raising errors. Low layers say what is wrong; the layers above add the place and the remedy.
#pragma once
#include "base/text.h"
#include "pngr/error.h"

namespace pngr {

[[noreturn]] void vfail(ErrorKind kind, fmt::string_view pattern, fmt::format_args arguments);

template <class... Args>
[[noreturn, gnu::cold]] void fail(ErrorKind kind, fmt::format_string<const Args&...> pattern,
                                  const Args&... arguments) {
  vfail(kind, pattern_text(pattern), fmt::make_format_args(arguments...));
}

template <class... Args>
[[noreturn, gnu::cold]] void corrupt(fmt::format_string<const Args&...> pattern, const Args&... arguments) {
  vfail(ErrorKind::corrupt, pattern_text(pattern), fmt::make_format_args(arguments...));
}

// Runs `work`. If it finds bytes that are corrupt, unsupported or past a limit, the message gains "PLACE: " in front.
// `place` is called only then, so it may be costly.
template <class Place, class Work>
decltype(auto) at_place(const Place& place, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    const ErrorKind kind = error.kind();
    if (kind != ErrorKind::corrupt && kind != ErrorKind::unsupported && kind != ErrorKind::limit) throw;
    fail(kind, "{}: {}", place(), error.what());
  }
}

}  // namespace pngr
