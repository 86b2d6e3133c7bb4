#include "engine/program/program_runner.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "core/base/say.hpp"
#include "core/platform/places.hpp"
#include "core/timeline/log.hpp"
#include "core/timeline/optimised_code.hpp"
#include "engine/compile/workspace.hpp"
#include "engine/program/program_confinement.hpp"

namespace warpglass::program {
namespace {

namespace fs = std::filesystem;

/// Follows the log while the program writes it.
class LogReader {
public:
    LogReader(const std::string& path, timeline::Timeline& timeline, const RunRequest& request)
        : file_(path, std::ios::binary), timeline_(timeline), request_(request) {}

    /// False if there is more to read.
    bool readSome() {
        constexpr int mostLines = 2000;
        file_.clear();
        std::string piece;
        for (int lines = 0; lines < mostLines; ++lines) {
            if (!std::getline(file_, piece)) return true;
            line_ += piece;
            if (file_.eof()) return true;
            take(std::exchange(line_, {}));
        }
        return false;
    }

    /// True once, when the program has started to wait for its optimised code.
    bool takeWishForOptimisedCode() { return std::exchange(wantsOptimisedCode_, false); }

private:
    void take(const std::string& line) {
        if (const auto event = timeline::eventFieldsIn(line); event && request_.onEvent) {
            ++eventsHandedOn_;
            return request_.onEvent(*event);
        }
        if (const auto launch = timeline::launchFieldsIn(line); launch && request_.onLaunch)
            return request_.onLaunch(*launch);
        auto record = timeline::decodeRecord(line);
        if (!record) return;
        if (const auto* progress = std::get_if<timeline::Progress>(&*record);
            progress != nullptr && request_.onProgress)
            request_.onProgress(*progress);
        wantsOptimisedCode_ |= std::holds_alternative<timeline::OptimisedCodeWanted>(*record);
        timeline::apply(std::move(*record), timeline_, eventsHandedOn_);
    }

    std::ifstream file_;
    std::string line_;
    timeline::Timeline& timeline_;
    const RunRequest& request_;
    std::size_t eventsHandedOn_ = 0;
    bool wantsOptimisedCode_ = false;
};

/// Keeps the start of the output, and takes the runtime's marks out of it.
class OutputCollector {
public:
    OutputCollector(ProgramRun& run, const RunRequest& request) : run_(run), request_(request) {}

    void add(std::string_view piece) {
        using timeline::outputMark;
        unread_ += piece;
        std::string_view rest = unread_;
        for (std::size_t at = 0; (at = rest.find(outputMark)) != std::string_view::npos;
             rest.remove_prefix(at + outputMark.size())) {
            keep(rest.substr(0, at));
            marks_.push_back(run_.output.size());
        }
        // The end may be the first half of a mark.
        std::size_t unsure = std::min(rest.size(), outputMark.size() - 1);
        while (!outputMark.starts_with(rest.substr(rest.size() - unsure))) --unsure;
        keep(rest.substr(0, rest.size() - unsure));
        unread_ = std::string(rest.substr(rest.size() - unsure));
    }

    void finish() {
        keep(unread_);
        std::vector<timeline::Event>& events = run_.timeline.events;
        for (std::size_t i = 0; i < events.size() && request_.settings.detailed; ++i)
            events[i].outputBytes = i < marks_.size() ? marks_[i] : run_.output.size();
    }

private:
    void keep(std::string_view text) {
        const std::string_view kept = text.substr(0, keptOutputBytes - run_.output.size());
        run_.output += kept;
        run_.droppedOutputBytes += text.size() - kept.size();
        if (!kept.empty() && request_.onOutput) request_.onOutput(kept);
    }

    ProgramRun& run_;
    const RunRequest& request_;
    std::string unread_;
    std::vector<std::uint64_t> marks_;
};

/// Leaves the settings and an empty log in `folder`, and points the program at them and at the runtime.
Result<void> prepareRuntime(const compile::CompileReport& report, timeline::RunSettings settings,
                            const TemporaryFolder& folder, ProcessRequest& process) {
    const auto runtime = findRuntimeLibrary();
    if (!runtime) return fail(runtime.error());
    // Through a link, because a search path cannot hold a folder with a colon in its name.
    std::error_code ignored;
    fs::create_symlink(*runtime, folder / fs::path(*runtime).filename().string(), ignored);
    // The runtime then looks for its own libraries beside that link, under the name in cmake/Packaging.cmake.
    fs::create_directory_symlink(fs::path(*runtime).parent_path(), folder / "runtime-libraries", ignored);
    process.environment[timeline::runFolderVariable] = folder.path();
    settings.toolkitVersion = report.toolkitNumber;
    settings.userFiles = report.userFiles;
    for (const SourceFile& file : report.userFiles)
        settings.namesInCode.push_back(compile::nameInCode(file.path));
    return writeFile(folder / timeline::settingsFileName, timeline::encode(settings)).and_then([&] {
        return writeFile(folder / timeline::logFileName, "");
    });
}

/// The program under its source's name, which it may print as argv[0].
std::string namedLinkTo(const compile::Product& built, const TemporaryFolder& folder) {
    const fs::path link = fs::path(folder / "bin") / fs::path(built.report.userFiles.front().path).stem();
    std::error_code problem;
    fs::create_directory(link.parent_path(), problem);
    fs::create_symlink(built.path, link, problem);
    return problem ? built.path : link.string();
}

}  // namespace

bool ProgramRun::foundProblem() const {
    return exitCode != 0 || timeline.findings.hasErrors() ||
           std::ranges::any_of(timeline.notes, &timeline::Note::isFailure);
}

Result<timeline::Capture> ProgramRun::captureOf(std::size_t launch) const {
    if (launch >= timeline.launches.size() || timeline.launches[launch].capture.empty())
        return fail(say("The data of this launch were not kept."),
                    say("They are kept for a run's first launches, unless they are very large or CUDA "
                        "refused them."));
    return readCapture(timeline.launches[launch].capture).and_then(timeline::decodeCapture);
}

Result<ProgramRun> runProgram(const BuiltProgram& built, RunRequest request, const std::stop_token& stop) {
    auto made = TemporaryFolder::create();
    if (!made) return fail(made.error());
    const auto folder = std::make_shared<const TemporaryFolder>(std::move(*made));
    ProgramRun run{.readCapture = [folder](const std::string& name) { return readFile(*folder / name); }};
    ProcessRequest process{.command = {built.isPrebuilt ? built.path : namedLinkTo(built, *folder)},
                           .workingDirectory = request.workingDirectory,
                           .input = std::move(request.input),
                           .shareStreams = request.shareStreams,
                           .keptOutputBytes = 0};
    process.command.insert(process.command.end(), request.arguments.begin(), request.arguments.end());
    std::vector<std::string> libraryFolders = built.libraryFolders;
    libraryFolders.insert(libraryFolders.begin(), folder->path());
    process.environment = {platform::librarySearchWith(libraryFolders)};
    if (request.backend == Backend::Emulator)
        if (const auto prepared = prepareRuntime(built.report, request.settings, *folder, process); !prepared)
            return fail(prepared.error());

    if (built.report.origin == compile::CodeOrigin::Received)
        if (const auto confined = confineProgram(built, *folder, process); !confined)
            return fail(confined.error());

    LogReader log(*folder / timeline::logFileName, run.timeline, request);
    OutputCollector output(run, request);
    process.onOutput = [&output](OutputStream, std::string_view piece) { output.add(piece); };
    // The program would wait for ever for code that cannot be handed over.
    Result<void> answered;
    std::stop_source ending;
    const std::stop_callback passOnStop(stop, [&ending] { ending.request_stop(); });
    process.onTick = [&] {
        log.readSome();
        if (log.takeWishForOptimisedCode())
            answered = writeFile(*folder / timeline::optimisedCodeFileName, built.compileOptimised(stop));
        if (!answered) ending.request_stop();
        if (request.onTick) request.onTick();
    };
    const auto ended = runProcess(process, ending.get_token());
    if (!answered) return fail(answered.error());
    if (!ended) return fail(ended.error());
    while (!log.readSome()) {
    }
    output.finish();
    run.ending = ended->ending;
    run.exitCode = ended->status;
    return run;
}

}  // namespace warpglass::program
