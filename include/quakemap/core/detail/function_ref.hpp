#pragma once

#include <memory>
#include <type_traits>

namespace quakemap::detail {

template <class Signature> class FunctionRef;

/// A non-owning callback, valid for the duration of one call. Unlike std::function it never
/// allocates.
template <class Result, class... Arguments> class FunctionRef<Result(Arguments...)> {
public:
  template <class Callable>
    requires(!std::is_same_v<std::remove_cvref_t<Callable>, FunctionRef> &&
             std::is_invocable_r_v<Result, Callable&, Arguments...>)
  FunctionRef(Callable&& callable) {
    using Target = std::remove_reference_t<Callable>;
    if constexpr (std::is_function_v<Target>) {
      target_.function = reinterpret_cast<void (*)()>(&callable);
      call_ = [](Pointer target, Arguments... arguments) {
        return static_cast<Result>(reinterpret_cast<Target*>(target.function)(arguments...));
      };
    } else {
      target_.object = std::addressof(callable);
      call_ = [](Pointer target, Arguments... arguments) {
        auto* object = const_cast<Target*>(static_cast<const Target*>(target.object));
        return static_cast<Result>((*object)(arguments...));
      };
    }
  }

  Result operator()(Arguments... arguments) const { return call_(target_, arguments...); }

private:
  union Pointer {
    const void* object;
    void (*function)();
  };

  Pointer target_{};
  Result (*call_)(Pointer, Arguments...);
};

} // namespace quakemap::detail
