#include "engine/fetch/download.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>

#include <curl/curl.h>
#include <fmt/format.h>
#include <openssl/evp.h>

#include "core/base/say.hpp"
#include "core/platform/fetching.hpp"

namespace warpglass::fetch {
namespace {

constexpr long patienceSeconds = 30;

class Sha256 {
public:
    Sha256() { EVP_DigestInit_ex(context_.get(), EVP_sha256(), nullptr); }

    void add(std::string_view bytes) { EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()); }
    std::string finish() {
        std::array<unsigned char, 32> digest{};
        EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr);
        return fmt::format("{:02x}", fmt::join(digest, ""));
    }

private:
    std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context_{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

/// Receives one wheel, a range at a time.
class Transfer {
public:
    Transfer(const Wheel& wheel, std::string path, OnBytes onBytes, std::stop_token stop)
        : wheel_(wheel),
          path_(std::move(path)),
          onBytes_(std::move(onBytes)),
          stop_(std::move(stop)),
          file_(path_, std::ios::binary) {
        CURL* curl = curl_.get();
        curl_easy_setopt(curl, CURLOPT_URL, wheel.url.c_str());
        curl_easy_setopt(curl, CURLOPT_USERAGENT, "Warpglass");
        curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
        curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 10L);
        curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
        curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
        curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, patienceSeconds);
        curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
        curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, patienceSeconds);
        curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, reason_.data());
        curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, &Transfer::receive);
        curl_easy_setopt(curl, CURLOPT_WRITEDATA, this);
        curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, &Transfer::report);
        curl_easy_setopt(curl, CURLOPT_XFERINFODATA, this);
        curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
        // The archive's libcurl knows only where the system that built it keeps its certificates.
        if (const std::string certificates = platform::trustedCertificatesFile(); !certificates.empty())
            curl_easy_setopt(curl, CURLOPT_CAINFO, certificates.c_str());
    }
    Transfer(const Transfer&) = delete;
    Transfer& operator=(const Transfer&) = delete;

    Result<void> get(ByteRange range) {
        if (range.size() == 0) return {};
        wanted_ = range;
        position_.reset();
        const std::string header = fmt::format("{}-{}", range.start, range.end - 1);
        curl_easy_setopt(curl_.get(), CURLOPT_RANGE, range.size() < wheel_.bytes ? header.c_str() : nullptr);
        file_.seekp(static_cast<std::streamoff>(range.start));
        const CURLcode code = curl_easy_perform(curl_.get());
        if (stop_.stop_requested()) return fail(cancellation());
        if (!file_.flush())
            return fail(say("{} could not be written: {}.", path_, std::strerror(fileError())));
        if (code != CURLE_OK && position_.value_or(0) < range.end) return fail(explain(code));
        return {};
    }

    Result<void> verify() {
        if (checksum_.finish() == wheel_.sha256) return {};
        return fail(say("{} is not the file that NVIDIA published: its checksum differs.", wheel_.fileName()),
                    say("Try again. If this network has a page for signing in, sign in first."));
    }

private:
    static std::size_t receive(char* bytes, std::size_t /*one*/, std::size_t count, void* self) {
        return static_cast<Transfer*>(self)->take({bytes, count}) ? count : 0;
    }
    static int report(void* self, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
        const auto* transfer = static_cast<const Transfer*>(self);
        if (transfer->onBytes_) transfer->onBytes_(transfer->keptBytes_);
        return transfer->stop_.stop_requested() ? 1 : 0;
    }

    /// Says whether the transfer should go on.
    bool take(std::string_view bytes) {
        if (!position_) {
            // A server may ignore the range, and answer "200 OK" with the whole file.
            long status = 0;
            curl_easy_getinfo(curl_.get(), CURLINFO_RESPONSE_CODE, &status);
            position_ = status == 200 ? 0 : wanted_.start;
        }
        const std::uint64_t first = *position_, last = *position_ += bytes.size();
        const std::uint64_t from = std::clamp(wanted_.start, first, last);
        const std::string_view kept = bytes.substr(from - first, std::clamp(wanted_.end, from, last) - from);
        checksum_.add(kept);
        keptBytes_ += kept.size();
        if (!file_.write(kept.data(), static_cast<std::streamsize>(kept.size()))) writeError_ = errno;
        return file_.good() && last <= wanted_.end;
    }

    int fileError() const { return writeError_ != 0 ? writeError_ : errno; }

    Error explain(CURLcode code) const {
        const std::string reason = reason_.front() != 0 ? reason_.data() : curl_easy_strerror(code);
        const std::string cause = say("{} could not be downloaded: {}.", wheel_.fileName(), reason);
        switch (code) {
            case CURLE_FILE_COULDNT_READ_FILE:
            case CURLE_BAD_DOWNLOAD_RESUME:
                return {say("{} is not in that folder, or cannot be read.", wheel_.fileName()),
                        say("`warpglass fetch-nvcc --list` prints the addresses of the files.")};
            case CURLE_SSL_CACERT_BADFILE:
            case CURLE_PEER_FAILED_VERIFICATION:
                return {cause,
                        say("Install the package ca-certificates, or set SSL_CERT_FILE to a file of the "
                            "certificates that this network needs.")};
            case CURLE_HTTP_RETURNED_ERROR:
                return {cause, say("Try again later, or install the CUDA toolkit from NVIDIA yourself.")};
            default:
                return {cause, say("Check that this computer is online, and try again. Behind a proxy, set "
                                   "https_proxy.")};
        }
    }

    const Wheel& wheel_;
    std::string path_;
    OnBytes onBytes_;
    std::stop_token stop_;
    std::ofstream file_;
    int writeError_ = 0;
    Sha256 checksum_;
    ByteRange wanted_;
    std::optional<std::uint64_t> position_;  ///< Where in the wheel the next byte of this answer belongs.
    std::uint64_t keptBytes_ = 0;
    std::array<char, CURL_ERROR_SIZE> reason_{};
    std::unique_ptr<CURL, void (*)(CURL*)> curl_{curl_easy_init(), curl_easy_cleanup};
};

}  // namespace

Result<void> download(const Wheel& wheel, const std::string& path, const OnBytes& onBytes,
                      const std::stop_token& stop) {
    Transfer transfer(wheel, path, onBytes, stop);
    return transfer.get({0, wheel.leftOut.start})
        .and_then([&] {
            return transfer.get({wheel.leftOut.end, wheel.bytes});
        })
        .and_then([&] { return transfer.verify(); });
}

std::string urlOfFolder(const std::string& folder) {
    std::error_code ignored;
    const std::unique_ptr<CURLU, void (*)(CURLU*)> url(curl_url(), curl_url_cleanup);
    curl_url_set(url.get(), CURLUPART_SCHEME, "file", 0);
    curl_url_set(url.get(), CURLUPART_PATH,
                 std::filesystem::absolute(folder, ignored).generic_string().c_str(), CURLU_URLENCODE);
    char* text = nullptr;
    curl_url_get(url.get(), CURLUPART_URL, &text, 0);
    const std::unique_ptr<char, void (*)(void*)> owned(text, curl_free);
    return text != nullptr ? text : "";
}

Error cancellation() {
    return {.cause = say("The download was cancelled, and nothing was installed.")};
}

}  // namespace warpglass::fetch
