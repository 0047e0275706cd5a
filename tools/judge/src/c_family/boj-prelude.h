// Comes before each C++ helper, with what the judge's GCC gives a program unasked.
#include <cassert>
#include <cstdint>

#ifdef _LIBCPP_VERSION
// libc++ has a `__gcd` of its own in this header, which takes no signed numbers.
#include <numeric>

namespace std {
template <class Number> constexpr Number boj_gcd(Number a, Number b) {
    return b == 0 ? a : boj_gcd<Number>(b, a % b);
}

template <class Number> constexpr Number __lg(Number n) {
    return 63 - __builtin_clzll(n);
}
}  // namespace std

#define __gcd boj_gcd
#endif
