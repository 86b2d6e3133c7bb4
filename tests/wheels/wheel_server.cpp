#include "tests/wheels/wheel_server.hpp"

#include <cstdio>
#include <stdexcept>

#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>
#include <zip.h>

#include "core/base/files.hpp"
#include "engine/process/process.hpp"

namespace warpglass::test {
namespace {

const std::string toolkitPrefix = "nvidia/cu13/", licenceName = "sample-1.dist-info/licenses/License.txt";

/// Nothing is compressed, so the sizes are known. The licence comes last, as it does in NVIDIA's.
std::string zipOf(const WheelServer::Files& files) {
    const TemporaryFolder folder = TemporaryFolder::create().value();
    zip_t* archive = zip_open((folder / "wheel").c_str(), ZIP_CREATE, nullptr);
    const auto add = [archive](const std::string& name, std::string_view bytes) {
        zip_source_t* source = zip_source_buffer(archive, bytes.data(), bytes.size(), 0);
        zip_set_file_compression(archive, zip_file_add(archive, name.c_str(), source, 0), ZIP_CM_STORE, 0);
    };
    for (const auto& [name, bytes] : files) add(toolkitPrefix + name, bytes);
    add(licenceName, WheelServer::licence);
    zip_close(archive);
    return readFile(folder / "wheel").value();
}

std::string sha256Of(const std::string& bytes) {
    return runProcess({.command = {"sha256sum"}, .input = bytes}).value().out.substr(0, 64);
}

std::string readRequest(int connection) {
    std::string request;
    for (char letter = 0; !request.ends_with("\r\n\r\n") && read(connection, &letter, 1) == 1;)
        request += letter;
    return request;
}

}  // namespace

WheelServer::WheelServer() : listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    if (bind(listener_, generic, size) != 0 || listen(listener_, 4) != 0 ||
        getsockname(listener_, generic, &size) != 0)
        throw std::runtime_error("The server of wheels could not be started.");
    port_ = ntohs(address.sin_port);
    thread_ = std::jthread([this] {
        for (int connection = 0; (connection = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
            answer(connection);
            close(connection);
        }
    });
}

WheelServer::~WheelServer() {
    shutdown(listener_, SHUT_RDWR);
    thread_.join();
    close(listener_);
}

fetch::Wheel WheelServer::addWheel(const std::string& name, const Files& files, bool onlyHeaders) {
    const std::string file = name + "-1-any.whl", bytes = zipOf(files);
    fetch::Wheel wheel{.url = fmt::format("http://127.0.0.1:{}/{}", port_, file), .bytes = bytes.size()};
    constexpr std::size_t bytesBeforeName = 30;
    if (onlyHeaders)
        wheel.leftOut = {bytes.find(toolkitPrefix + "lib/") - bytesBeforeName,
                         bytes.find(licenceName) - bytesBeforeName};
    wheel.sha256 = sha256Of(bytes.substr(0, wheel.leftOut.start) + bytes.substr(wheel.leftOut.end));
    const std::scoped_lock lock(mutex_);
    wheels_[file] = bytes;
    return wheel;
}

fetch::Release WheelServer::addRelease(const std::string& whenCompiling) {
    const std::string nvcc =
        "#!/bin/sh\n[ \"$1\" = --version ] && echo 'release 13.0, V13.0.1' && exit\n" + whenCompiling + "\n";
    const Files blas{{"include/cublas.h", "// BLAS"},
                     {"lib/libcublas.so.13", std::string(libraryBytes, 'b')}};
    return {.version = "13.0.1",
            .newestGcc = 15,
            .wheels = {addWheel("crt", {{"include/crt/host_config.h", "// configuration"}}),
                       addWheel("nvcc", {{"bin/nvcc", nvcc}, {"lib/libcudart.so.13", "runtime"}}),
                       addWheel("cublas", blas, true)}};
}

void WheelServer::answer(int connection) {
    const std::string request = readRequest(connection);
    if (manner == Manner::HangsUp || request.empty()) return;
    const std::size_t slash = request.find('/') + 1;
    std::string body, status = "200 OK";
    {
        const std::scoped_lock lock(mutex_);
        body = wheels_[request.substr(slash, request.find(' ', slash) - slash)];
    }
    std::size_t first = 0, last = 0;
    if (const std::size_t at = request.find("Range: ");
        at != std::string::npos && manner != Manner::IgnoresRanges &&
        std::sscanf(request.c_str() + at, "Range: bytes=%zu-%zu", &first, &last) == 2) {
        status =
            fmt::format("206 Partial Content\r\nContent-Range: bytes {}-{}/{}", first, last, body.size());
        body = body.substr(first, last + 1 - first);
    }
    if (manner == Manner::HasNoSuchFile) status = "404 Not Found";
    if (manner == Manner::DamagesAByte) body[body.size() / 2] ^= 1;
    const std::string head =
        fmt::format("HTTP/1.1 {}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", status, body.size());
    if (manner == Manner::BreaksOff || manner == Manner::Stalls) body.resize(body.size() / 2);
    sentBytes += body.size();
    const std::string reply = head + body;
    send(connection, reply.data(), reply.size(), MSG_NOSIGNAL);
    // This returns when the other side gives up.
    if (manner == Manner::Stalls) readRequest(connection);
}

}  // namespace warpglass::test
