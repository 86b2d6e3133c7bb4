#include "app/recording/outcome.hpp"

#include <QProcess>
#include <algorithm>
#include <filesystem>

#include "app/scene/scene_code.hpp"
#include "core/base/say.hpp"

namespace warpglass::recording {
namespace {

namespace fs = std::filesystem;

bool isHeader(const SourceFile& file) {
    return std::ranges::none_of(std::array{".cu", ".cpp", ".cc", ".c"},
                                [&](const char* ending) { return hasExtension(file.path, ending); });
}

Result<compile::CompileOptions> optionsOf(const ProgramSetup& setup) {
    compile::CompileOptions options{.mode = setup.build};
    QStringList words = QProcess::splitCommand(setup.flags);
    while (!words.isEmpty()) {
        QString word = words.takeFirst();
        if (word.size() == 2 && !words.isEmpty()) word += words.takeFirst();
        if (word.startsWith("-D") && word.size() > 2)
            options.defines.push_back(word.mid(2).toStdString());
        else if (word.startsWith("-I") && word.size() > 2)
            options.includeFolders.push_back(fs::path(setup.files.front().path).parent_path() /
                                             word.mid(2).toStdString());
        else
            return fail(say("The flag {} is not known.", word.toStdString()),
                        say("Write -DNAME, -DNAME=value or -Ifolder."));
    }
    return options;
}

/// Files that exist only in a scene must lie in a folder, to include each other.
Result<void> layOutFiles(std::vector<SourceFile>& files, const TemporaryFolder& folder) {
    const std::string mainPath = files.front().path;
    for (SourceFile& file : files) {
        file.path = folder / portablePath(file.path, mainPath);
        std::error_code ignored;
        fs::create_directories(fs::path(file.path).parent_path(), ignored);
        if (auto written = writeFile(file.path, file.text); !written) return written;
    }
    return {};
}

Result<program::Recording> recordSetup(const ProgramSetup& setup, program::RunRequest request,
                                       const std::stop_token& stop) {
    const auto options = optionsOf(setup);
    if (!options) return fail(options.error());
    const auto folder = TemporaryFolder::create();
    if (!folder) return fail(folder.error());
    std::vector<SourceFile> sources = setup.files;
    if (!setup.isOnDisk && sources.size() > 1)
        if (const auto laidOut = layOutFiles(sources, *folder); !laidOut) return fail(laidOut.error());
    sources.erase(std::remove_if(sources.begin() + 1, sources.end(), isHeader), sources.end());

    request.backend = setup.backend;
    request.settings.device = setup.device;
    request.workingDirectory =
        setup.isOnDisk ? fs::path(sources.front().path).parent_path().string() : folder->path();
    request.input = setup.input.toStdString();
    for (const QString& word : QProcess::splitCommand(setup.arguments))
        request.arguments.push_back(word.toStdString());
    return program::recordProgram(std::move(sources), *options, std::move(request), stop);
}

}  // namespace

const program::ProgramRun& Outcome::run() const {
    static const program::ProgramRun none;
    return recorded.run ? *recorded.run : none;
}

Outcome runSetup(const ProgramSetup& setup, program::RunRequest listeners, const std::stop_token& stop) {
    auto recorded = recordSetup(setup, std::move(listeners), stop);
    if (!recorded) return {{setup.files}, recorded.error()};
    if (recorded->files.empty()) recorded->files = setup.files;
    return {.recorded = std::move(*recorded), .ranOnGpu = setup.backend == program::Backend::Gpu};
}

}  // namespace warpglass::recording
