#include "tests/stress/fuzzing.hpp"

#include <cstdlib>
#include <filesystem>

#include "tests/stress/damage.hpp"
#include "tests/stress/file_trial.hpp"

namespace warpglass::stress {
namespace {

struct Fuzzing {
    explicit Fuzzing(FileKind fuzzed) : kind(fuzzed) {}

    FileKind kind;
    Sandbox sandbox;
    FileTrial trial{400, kind == FileKind::Scene ? 8U : 128U};
};

std::unique_ptr<Fuzzing> fuzzing;

QByteArray inputBytes(std::string_view bytes) {
    return {bytes.data(), std::ssize(bytes)};
}

}  // namespace

void startFuzzing() {
    const qsizetype kind = QStringList{"scene", "deck", "lesson", "field"}.indexOf(qgetenv("WARPGLASS_FUZZ"));
    if (kind < 0) qFatal("WARPGLASS_FUZZ must be scene, deck, lesson or field.");
    fuzzing = std::make_unique<Fuzzing>(static_cast<FileKind>(kind));
    // libFuzzer ends with exit(), by when Qt can no longer take a window down.
    on_exit(
        [](int status, void*) {
            std::error_code ignored;
            std::filesystem::remove_all(fuzzing->sandbox.folder().toStdString(), ignored);
            std::_Exit(status);
        },
        nullptr);
    const QString corpus = qEnvironmentVariable("WARPGLASS_FUZZ_CORPUS");
    if (corpus.isEmpty()) return;
    for (const Sample& sample : samplesOf(fuzzing->kind, fuzzing->trial.whole()))
        insist(writeFile((corpus + '/' + sample.name).toStdString(), sample.bytes.toStdString()));
}

void tryInput(std::string_view bytes) {
    fuzzing->trial.open(fuzzing->kind, inputBytes(bytes));
}

std::string damagedInput(std::string_view bytes, unsigned seed) {
    Dice dice(seed);
    return damaged(fuzzing->kind, inputBytes(bytes), dice).toStdString();
}

std::string crossedInput(std::string_view bytes, std::string_view donor, unsigned seed) {
    Dice dice(seed);
    return crossed(inputBytes(bytes), inputBytes(donor), dice).toStdString();
}

}  // namespace warpglass::stress
