// Smaller stand-ins for parts of the C library.

#include <cstdarg>
#include <cstdio>
#include <cstdlib>

extern "C" {

// JavaScript's Math needs no tables. Only baked light and a view's frustum use these, so a level's
// bytes do not depend on them.
[[clang::import_module("Math"), clang::import_name("pow")]] double host_pow(double, double);
[[clang::import_module("Math"), clang::import_name("tan")]] double host_tan(double);

double pow(double base, double exponent) { return host_pow(base, exponent); }
float powf(float base, float exponent) { return static_cast<float>(host_pow(base, exponent)); }
double tan(double radians) { return host_tan(radians); }

// Only a path on disk leads to these, and the package passes none.
FILE* fopen(const char* /*path*/, const char* /*mode*/) { std::abort(); }
int strerror_r(int /*error*/, char* /*text*/, size_t /*size*/) { std::abort(); }
int vsnprintf(char* /*text*/, size_t /*size*/, const char* /*format*/, va_list /*values*/) {
  std::abort();
}
}
