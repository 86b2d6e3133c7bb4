// What an experiment runs on. Each is written once: the GPU times it, and the emulator counts it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/base/result.hpp"
#include "core/launch/dim3.hpp"
#include "core/measure/case.hpp"

namespace warpglass::measure {

struct Buffer {
    std::uint64_t address = 0;
    std::size_t bytes = 0;
};

template <class T>
struct Array : Buffer {};

struct KernelCall {
    template <class... Arguments>
    KernelCall(std::string_view name, Dim3 gridSize, Dim3 blockSize, const Arguments&... values)
        : kernel(name), grid(gridSize), block(blockSize), arguments{bytesOf(values)...} {}

    std::string_view kernel;
    Dim3 grid, block;
    std::vector<std::vector<std::uint8_t>> arguments;

private:
    template <class T>
    static std::vector<std::uint8_t> bytesOf(const Array<T>& array) {
        return bytesOf(array.address);
    }
    template <class T>
    static std::vector<std::uint8_t> bytesOf(const T& value) {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(&value);
        return {bytes, bytes + sizeof value};
    }
};

/// Stands for cuBLAS's matrix product, with the arguments of matmulNaive.
inline constexpr std::string_view cublasKernel = "cublasSgemm";

/// After the first failure the device is left alone, so an experiment need not test each step.
class Rig {
public:
    virtual ~Rig() = default;

    /// If so, problems must be small.
    virtual bool isEmulated() const = 0;
    virtual bool offers(std::string_view kernel) = 0;
    virtual void releaseAll() = 0;
    virtual void clear(Buffer buffer) = 0;
    virtual void launch(const KernelCall& call) = 0;
    /// Times or counts `calls`. They may run many times, so check their result before.
    virtual void measure(const Case& what, const std::vector<KernelCall>& calls) = 0;
    /// Times `work` by the CPU's clock. The emulator just does it, once.
    virtual void measureOnHost(const Case& what, const std::function<void()>& work) = 0;

    /// Filled with zeros.
    template <class T>
    Array<T> allocate(std::size_t count) {
        const Array<T> array{{allocateBytes(count * sizeof(T)), count * sizeof(T)}};
        clear(array);
        return array;
    }
    template <class T>
    Array<T> upload(const std::vector<T>& values) {
        const Array<T> array = allocate<T>(values.size());
        write(array, values.data());
        return array;
    }
    template <class T>
    void write(Array<T> to, const T* from) {
        writeBytes(to, from);
    }
    template <class T>
    void fetch(T* to, Array<T> from) {
        fetchBytes(to, from);
    }

    /// Fails unless every `values[i]` is `expected(i)`.
    template <class Values, class Expected>
    void expect(std::string_view what, const Values& values, const Expected& expected) {
        for (std::size_t i = 0; i < values.size() && !failed(); ++i)
            if (values[i] != expected(i)) noteWrongValue(what, i, values[i], expected(i));
    }

    void note(const Result<void>& step);
    void noteWrongValue(std::string_view what, std::size_t index, double found, double expected);
    bool failed() const { return failure_.has_value(); }
    const Error& failure() const { return *failure_; }

private:
    virtual std::uint64_t allocateBytes(std::size_t bytes) = 0;
    virtual void writeBytes(Buffer to, const void* from) = 0;
    virtual void fetchBytes(void* to, Buffer from) = 0;

    std::optional<Error> failure_;
};

}  // namespace warpglass::measure
