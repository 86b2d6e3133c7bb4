#include "runtime/recorder.hpp"

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <mutex>

#include "core/base/say.hpp"

namespace warpglass::runtime {
namespace {

constexpr std::uint64_t mostEvents = 100'000;
constexpr std::uint64_t mostDetailedEvents = 5'000;

/// The program knows only English. From its phrases, the window says the same in the user's language.
void logPhrasesIn(platform::DirectOutput file) {
    static platform::DirectOutput log;
    log = file;
    setPhraseListener([](const Phrase& phrase) {
        // Never destroyed, because leaks are reported while the program exits.
        static auto& lock = *new std::mutex;
        static auto& known = *new std::set<std::string>;
        const std::scoped_lock held(lock);
        if (known.size() < mostPhrases && known.insert(phrase.text).second)
            log.write(timeline::encode(phrase));
    });
}

}  // namespace

Recorder::Recorder(const timeline::RunSettings& settings, std::string folder)
    : folder_(std::move(folder)), recording_(settings.recordsEvents), detailed_(settings.detailed) {
    if (folder_.empty()) return;
    log_ = platform::DirectOutput::appendingTo(folder_ + "/" + timeline::logFileName);
    if (!detailed_) return;
    logPhrasesIn(log_);
    // The window stands for a terminal: one stream, in order, a line at a time.
    output_ = platform::DirectOutput::joiningStandardStreams();
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
}

void Recorder::write(const timeline::Record& record) const {
    if (const auto* finding = std::get_if<emulator::Finding>(&record))
        hasReported_ = hasReported_ || finding->severity == Severity::Error;
    if (log_.isOpen()) log_.write(timeline::encode(record));
}

void Recorder::record(const timeline::Event& event) {
    if (!recording_) return;
    write(event);
    if (detailed_) {
        std::fflush(stdout);
        output_.write(timeline::outputMark);
    }
    if (++eventCount_ < (detailed_ ? mostDetailedEvents : mostEvents)) return;
    recording_ = false;
    write(timeline::CutShort{});
}

void Recorder::report(FindingKind kind, const SourceLine& where, std::string message, Severity severity) {
    write(emulator::Finding{kind, severity, where, std::move(message)});
}

void Recorder::note(const SourceLine& where, const std::string& message) {
    if (notes_.emplace(where.file, where.line, message).second) write(timeline::Note{where, message});
}

void Recorder::endProgram(int status) {
    std::cout.flush();
    std::fflush(nullptr);
    std::_Exit(status);
}

std::string lineText(const SourceLine& line, const SourceLine& seenFrom) {
    if (line.file == seenFrom.file) return say("line {}", line.line);
    return say("line {} of {}", line.line, line.file.substr(line.file.rfind('/') + 1));
}

}  // namespace warpglass::runtime
