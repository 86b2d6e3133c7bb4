#include "tests/app/program/program_support.hpp"

#include "tests/support/run_warpglass.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/test_data.hpp"

namespace warpglass::test {

ReportedRun runReported(std::vector<std::string> words, ProcessRequest setting) {
    const Scratch scratch;
    words.insert(words.begin(), {"run", "--report", scratch / "report.json"});
    setting.workingDirectory = dataPath("programs");
    setting.timeout = std::chrono::seconds(280);
    ReportedRun run{runWarpglass(words, std::move(setting))};
    run.report = nlohmann::json::parse(readFile(scratch / "report.json").value());
    return run;
}

}  // namespace warpglass::test
