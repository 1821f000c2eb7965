#pragma once

/// Forces inlining of the few small functions that inner loops depend on. A file that builds a
/// level is large enough to exhaust GCC's inlining budget, after which even these stay calls.
#if defined(__GNUC__)
#define QUAKEMAP_ALWAYS_INLINE [[gnu::always_inline]] inline
#else
#define QUAKEMAP_ALWAYS_INLINE inline
#endif
