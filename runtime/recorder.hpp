#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <tuple>

#include "core/platform/files.hpp"
#include "core/timeline/log.hpp"

namespace warpglass::runtime {

using emulator::FindingKind;
using emulator::Severity;
using emulator::SourceLine;

/// Writes the log that the parent process reads.
class Recorder {
public:
    /// With no folder, nothing is written.
    Recorder(const timeline::RunSettings& settings, std::string folder);

    const std::string& folder() const { return folder_; }
    /// Whether events, launches and buffers are still wanted.
    bool recording() const { return recording_; }
    /// Whether their contents are too.
    bool detailed() const { return recording_ && detailed_; }

    void write(const timeline::Record& record) const;
    void record(const timeline::Event& event);
    void report(FindingKind kind, const SourceLine& where, std::string message,
                Severity severity = Severity::Error);
    /// Once for each line and message.
    void note(const SourceLine& where, const std::string& message);
    /// A note on something that makes the run a failure, though it is no kind of finding.
    void fail(const SourceLine& where, const std::string& message) {
        write(timeline::Note{where, message, true});
    }
    bool hasReported() const { return hasReported_; }

    /// Ends the program at once, with what it has printed.
    [[noreturn]] static void endProgram(int status);

private:
    std::string folder_;
    platform::DirectOutput log_, output_;
    bool recording_;
    bool detailed_;
    mutable bool hasReported_ = false;
    std::uint64_t eventCount_ = 0;
    std::set<std::tuple<std::string, int, std::string>> notes_;
};

/// "line 12", or "line 12 of util.cu" as seen from another file.
std::string lineText(const SourceLine& line, const SourceLine& seenFrom);

}  // namespace warpglass::runtime
