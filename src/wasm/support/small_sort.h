// The WebAssembly build includes this before every file. libc++ makes several kilobytes of code for each pair of type
// and order that is sorted, which came to a seventh of the module. These overloads of its two entry points sort
// places with one shared routine instead, and then move the items. Plain numbers keep libc++'s own sort.
#pragma once
#include <cstddef>
#include <utility>

namespace pngr::wasm {

// Stable. `less(context, a, b)` compares the items at two places, and `swap` exchanges them.
void sort_places(std::size_t count, void* context, bool (*less)(void*, std::size_t, std::size_t),
                 void (*swap)(void*, std::size_t, std::size_t));

template <class Iterator, class Less>
void small_sort(Iterator first, Iterator last, Less& less) {
  struct Items {
    Iterator first;
    Less* less;
  } items{first, &less};
  sort_places(
      static_cast<std::size_t>(last - first), &items,
      [](void* context, std::size_t one, std::size_t other) -> bool {
        const Items& of = *static_cast<Items*>(context);
        return (*of.less)(of.first[one], of.first[other]);
      },
      [](void* context, std::size_t one, std::size_t other) {
        const Items& of = *static_cast<Items*>(context);
        auto held = std::move(of.first[one]);
        of.first[one] = std::move(of.first[other]);
        of.first[other] = std::move(held);
      });
}

}  // namespace pngr::wasm

// They must be declared before <algorithm> is read. If libc++ renames its own, these merely go unused.
#ifdef _LIBCPP_VERSION
_LIBCPP_BEGIN_NAMESPACE_STD

template <class Policy, class Item, class Less>
void __sort_dispatch(Item* first, Item* last, Less& less) {
  pngr::wasm::small_sort(first, last, less);
}

template <class Policy, class Iterator, class Less>
  requires true
void __stable_sort_impl(Iterator first, Iterator last, Less& less) {
  pngr::wasm::small_sort(first, last, less);
}

_LIBCPP_END_NAMESPACE_STD
#endif
