#pragma once

/// For the few small functions that inner loops depend on. A file that builds a level is large
/// enough for GCC to run out of its budget for inlining, and it then calls even these.
#if defined(__GNUC__)
#define QUAKEMAP_ALWAYS_INLINE [[gnu::always_inline]] inline
#else
#define QUAKEMAP_ALWAYS_INLINE inline
#endif
