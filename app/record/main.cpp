// warpglass-record OUTPUT [--optimised] [-DNAME=VALUE]… SOURCE… [-- ARGUMENT…]
// Runs a lesson's program on the emulator while Warpglass is built, and saves the recording.
#include <QJsonDocument>
#include <span>

#include <fmt/core.h>

#include "app/program/recording.hpp"

namespace warpglass {
namespace {

Result<void> record(std::span<char*> words) {
    if (words.size() < 2) return fail("Name the file to write, and then the sources.");
    std::vector<SourceFile> sources;
    compile::CompileOptions options;
    program::RunRequest request;
    bool forProgram = false;
    for (const std::string word : words.subspan(1)) {
        if (forProgram) {
            request.arguments.push_back(word);
        } else if (word == "--") {
            forProgram = true;
        } else if (word == "--optimised") {
            options.mode = BuildMode::Optimised;
        } else if (word.starts_with("-D")) {
            options.defines.push_back(word.substr(2));
        } else if (const auto source = readSource(word)) {
            sources.push_back(*source);
        } else {
            return fail(source.error());
        }
    }
    if (sources.empty()) return fail("Name a source.");
    const auto recording = program::recordProgram(sources, options, request);
    if (!recording) return fail(recording.error());
    if (recording->run && recording->run->timeline.unsupported)
        return fail(*recording->run->timeline.unsupported);
    return writeFile(words[0],
                     QJsonDocument(recordingValue(*recording)).toJson(QJsonDocument::Compact).toStdString());
}

}  // namespace
}  // namespace warpglass

int main(int argc, char** argv) {
    const auto done = warpglass::record(std::span(argv, argc).subspan(1));
    if (!done) fmt::print(stderr, "warpglass-record: {}\n", done.error().text());
    return done ? 0 : 1;
}
