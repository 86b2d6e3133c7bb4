#include "engine/fetch/releases.hpp"

#include <nlohmann/json.hpp>

#include "core/base/embedded.hpp"
#include "engine/fetch/download.hpp"

namespace warpglass {
EmbeddedFiles nvccReleaseFiles();
}

namespace warpglass::fetch {

std::uint64_t Release::downloadBytes() const {
    std::uint64_t sum = 0;
    for (const Wheel& wheel : wheels) sum += wheel.downloadBytes();
    return sum;
}

std::vector<Release> knownReleases() {
    std::vector<Release> releases;
    for (const nlohmann::json& listed : nlohmann::json::parse(nvccReleaseFiles().front().contents)) {
        Release release{.version = listed.at("version"), .newestGcc = listed.at("newest_gcc")};
        if (listed.contains("newest_glibc_minor"))
            release.newestGlibcMinor = listed.at("newest_glibc_minor").get<int>();
        for (const nlohmann::json& pin : listed.at("wheels")) {
            Wheel wheel{.url = pin.at("url"), .bytes = pin.at("bytes"), .sha256 = pin.at("sha256")};
            if (pin.contains("left_out"))
                wheel.leftOut = {pin.at("left_out").at("start"), pin.at("left_out").at("end")};
            release.wheels.push_back(std::move(wheel));
        }
        releases.push_back(std::move(release));
    }
    return releases;
}

Release takenFromFolder(Release release, const std::string& folder) {
    for (Wheel& wheel : release.wheels) wheel.url = urlOfFolder(folder) + "/" + wheel.fileName();
    return release;
}

}  // namespace warpglass::fetch
