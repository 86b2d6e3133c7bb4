// Arrays and texture objects. An array's handle is the address of its rows, which are not padded.
#include <cuda_runtime_api.h>

#include "core/base/say.hpp"
#include "runtime/api/allocation.hpp"
#include "runtime/transfer.hpp"

namespace warpglass::runtime {
namespace {

using emulator::Texture;

std::uint32_t texelBytesOf(const cudaChannelFormatDesc& format) {
    return static_cast<std::uint32_t>(format.x + format.y + format.z + format.w) / 8;
}

const TextureArray* findArray(Call& call, const void* handle) {
    const auto found = call.runtime->arrays.find(reinterpret_cast<emulator::Address>(handle));
    if (found != call.runtime->arrays.end()) return &found->second;
    call.refuse(cudaErrorInvalidResourceHandle, FindingKind::InvalidPointer,
                say("This is no array from cudaMallocArray."));
    return nullptr;
}

struct ArrayCopy {
    const char* name;
    bool toArray;
    const void* array;
    std::size_t byteInRow, row;
    TransferSide other;
    TransferShape shape;
    cudaMemcpyKind kind;
    AsyncStream async;
};

cudaError_t serveArrayCopy(const ArrayCopy& job) {
    return serve(job.name, EventKind::Copy, [&job](Call& call) {
        const TextureArray* array = findArray(call, job.array);
        if (array == nullptr) return cudaErrorInvalidResourceHandle;
        const TransferSide inside{
            static_cast<const char*>(job.array) + job.row * array->rowBytes + job.byteInRow,
            job.toArray                 ? 0
            : job.other.pitchBytes != 0 ? 2
                                        : 1,
            array->rowBytes};
        return copy(call, job.toArray ? inside : job.other, job.toArray ? job.other : inside, job.shape,
                    job.kind, job.async);
    });
}

Texture textureOver(const void* texels, const cudaChannelFormatDesc& format, std::uint64_t width,
                    std::uint64_t height, std::uint64_t pitchBytes) {
    Texture texture{reinterpret_cast<emulator::Address>(texels), static_cast<std::uint32_t>(width),
                    static_cast<std::uint32_t>(height), pitchBytes};
    texture.channel = static_cast<Texture::Channel>(format.f);
    texture.channelBytes = static_cast<std::uint32_t>(format.x) / 8;
    texture.channelCount = texture.channelBytes == 0 ? 0 : texelBytesOf(format) / texture.channelBytes;
    return texture;
}

std::optional<Texture> textureFor(Call& call, const cudaResourceDesc& resource) {
    if (resource.resType == cudaResourceTypeLinear) {
        const auto& linear = resource.res.linear;
        return textureOver(linear.devPtr, linear.desc,
                           linear.sizeInBytes / std::max(texelBytesOf(linear.desc), 1U), 1,
                           linear.sizeInBytes);
    }
    if (resource.resType == cudaResourceTypePitch2D) {
        const auto& plane = resource.res.pitch2D;
        return textureOver(plane.devPtr, plane.desc, plane.width, plane.height, plane.pitchInBytes);
    }
    const TextureArray* array = findArray(call, resource.res.array.array);
    if (array == nullptr) return std::nullopt;
    return textureOver(resource.res.array.array, array->format, array->width, array->height, array->rowBytes);
}

cudaError_t createTexture(Call& call, cudaTextureObject_t* handle, const cudaResourceDesc& resource,
                          const cudaTextureDesc& sampling) {
    auto texture = textureFor(call, resource);
    if (!texture) return cudaErrorInvalidResourceHandle;
    if (texture->channel > Texture::Channel::Float) return cudaErrorInvalidChannelDescriptor;
    const bool integers = texture->channel != Texture::Channel::Float;
    texture->edges = {static_cast<Texture::Edge>(sampling.addressMode[0] & 3),
                      static_cast<Texture::Edge>(sampling.addressMode[1] & 3)};
    std::ranges::copy(sampling.borderColor, texture->borderColour.begin());
    texture->linearFilter =
        sampling.filterMode == cudaFilterModeLinear && resource.resType != cudaResourceTypeLinear;
    texture->normalisedCoordinates = sampling.normalizedCoords != 0;
    texture->readAsNormalisedFloat = sampling.readMode == cudaReadModeNormalizedFloat;
    if (texture->readAsNormalisedFloat && (!integers || texture->channelBytes == 4))
        return call.explain(cudaErrorInvalidNormSetting,
                            say("only 8-bit and 16-bit integers can be read as normalised floats."));
    if (texture->linearFilter && integers && !texture->readAsNormalisedFloat)
        return call.explain(cudaErrorInvalidFilterSetting,
                            say("linear filtering needs a texture that is read as floats."));
    const auto created = call.runtime->memory.createTexture(*texture);
    if (created) call.runtime->textures.push_back(*created);
    return created ? deliver(handle, *created)
                   : call.refuse(cudaErrorInvalidValue, FindingKind::InvalidPointer, created.error().text());
}

}  // namespace

extern "C" {

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind) {
    return {x, y, z, w, kind};
}

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned) {
    return serve("cudaMallocArray", EventKind::Allocate, [=](Call& call) {
        constexpr std::size_t longestSide = 131072;
        if (format == nullptr || width == 0 || width > longestSide || height > longestSide / 2)
            return cudaErrorInvalidValue;
        if (texelBytesOf(*format) == 0 || (format->z != 0 && format->w == 0))
            return cudaErrorInvalidChannelDescriptor;
        const TextureArray made{*format, width, std::max<std::size_t>(height, 1),
                                width * texelBytesOf(*format)};
        const cudaError_t status =
            allocate(call, reinterpret_cast<void**>(array), made.rowBytes * made.height, Space::Array);
        if (status == cudaSuccess) call.runtime->arrays[reinterpret_cast<emulator::Address>(*array)] = made;
        return status;
    });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t handle) {
    return answer("cudaGetChannelDesc", [=](Call& call) {
        const TextureArray* array = findArray(call, handle);
        return array != nullptr ? deliver(format, array->format) : cudaErrorInvalidResourceHandle;
    });
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t array, size_t byteInRow, size_t row, const void* from,
                                size_t pitch, size_t rowBytes, size_t rows, cudaMemcpyKind kind) {
    return serveArrayCopy(
        {"cudaMemcpy2DToArray", true, array, byteInRow, row, {from, 3, pitch}, {rowBytes, rows}, kind});
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t array, size_t byteInRow, size_t row, const void* from,
                                     size_t pitch, size_t rowBytes, size_t rows, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
    return serveArrayCopy({"cudaMemcpy2DToArrayAsync",
                           true,
                           array,
                           byteInRow,
                           row,
                           {from, 3, pitch},
                           {rowBytes, rows},
                           kind,
                           stream});
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t array, size_t byteInRow,
                                  size_t row, size_t rowBytes, size_t rows, cudaMemcpyKind kind) {
    return serveArrayCopy(
        {"cudaMemcpy2DFromArray", false, array, byteInRow, row, {to, 0, pitch}, {rowBytes, rows}, kind});
}

cudaError_t cudaMemcpyToArray(cudaArray_t array, size_t byteInRow, size_t row, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
    return serveArrayCopy({"cudaMemcpyToArray", true, array, byteInRow, row, {from, 3}, {bytes}, kind});
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t array, size_t byteInRow, size_t row, size_t bytes,
                                cudaMemcpyKind kind) {
    return serveArrayCopy({"cudaMemcpyFromArray", false, array, byteInRow, row, {to, 0}, {bytes}, kind});
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t* handle, const cudaResourceDesc* resource,
                                    const cudaTextureDesc* sampling, const cudaResourceViewDesc* view) {
    return serve("cudaCreateTextureObject", EventKind::Other, [=](Call& call) {
        if (view != nullptr)
            call.runtime->giveUp({say("The emulator does not support resource views."),
                                  say("Pass NULL as the last argument."), call.where().file,
                                  call.where().line});
        return resource == nullptr || sampling == nullptr ? cudaErrorInvalidValue
                                                          : createTexture(call, handle, *resource, *sampling);
    });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t handle) {
    return serve("cudaDestroyTextureObject", EventKind::Other, [=](Call& call) {
        call.runtime->memory.destroyTexture(handle);
        std::erase(call.runtime->textures, handle);
        return cudaSuccess;
    });
}

}  // extern "C"
}  // namespace warpglass::runtime
