// Traces of the kernels in tests/data/trace, for the tests of the trace and of its views.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/build_mode.hpp"
#include "core/trace/cursor.hpp"
#include "core/trace/recorder.hpp"

namespace warpglass::test {

struct Sample {
    std::string kernel;
    LaunchConfig config;
    std::vector<std::string> arguments;
    BuildMode mode = BuildMode::AsWritten;
    emulator::WarpOrder order = emulator::WarpOrder::Ascending;
    trace::RecordOptions options;
    std::string file = "stepping.cu";
};

struct Recording {
    std::shared_ptr<const trace::Trace> trace;
    std::vector<std::uint8_t> firstBuffer;  ///< As the emulator left it.
    std::optional<trace::Time> stoppedAt;
};

Recording record(Sample sample);

/// One launch of each kernel.
std::vector<Sample> allSamples();

/// The line of stepping.cu that ends in this comment.
emulator::SourceLine lineMarked(const std::string& comment);

/// A cursor on the `visit`th step that begins that line, counted from 1. Throws if there is none.
trace::Cursor cursorAt(std::shared_ptr<const trace::Trace> trace, const std::string& comment, int visit = 1);

}  // namespace warpglass::test
