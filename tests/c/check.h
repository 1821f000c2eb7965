/* What the C tests share. */

#ifndef QUAKEMAP_TESTS_CHECK_H
#define QUAKEMAP_TESTS_CHECK_H

#include <quakemap/quakemap.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void check(int holds, const char* file, int line) {
  if (holds) return;
  (void)fprintf(stderr, "%s:%d: the check failed\n", file, line);
  exit(EXIT_FAILURE);
}

#define CHECK(condition) check(condition, __FILE__, __LINE__)

static inline int is(qm_string text, const char* wanted) {
  return text.length == strlen(wanted) && memcmp(text.data, wanted, text.length) == 0;
}

#endif
