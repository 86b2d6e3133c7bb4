// std::atomic_ref, which the browser's C++ library does not have yet.
#pragma once

#include <atomic>

namespace warpglass {

/// A plain variable as an atomic one, for zeroed memory that no constructor may touch.
template <class T>
std::atomic<T>& atomically(T& variable) {
    static_assert(std::atomic<T>::is_always_lock_free && sizeof(std::atomic<T>) == sizeof(T) &&
                  alignof(std::atomic<T>) == alignof(T));
    return reinterpret_cast<std::atomic<T>&>(variable);
}

}  // namespace warpglass
