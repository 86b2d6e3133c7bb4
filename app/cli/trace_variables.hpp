// `trace --at LINE --thread T`: one thread's variables, as the Step page shows them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/cli/command.hpp"
#include "app/cli/json_output.hpp"
#include "core/arguments/prepared_launch.hpp"
#include "core/base/source_text.hpp"

namespace warpglass::cli {

class VariableQuery {
public:
    std::vector<Option> options();
    bool isAsked() const { return line_ || thread_; }

    /// Runs `launch`, which is built as written, until the thread reaches the line.
    Result<void> answer(arguments::PreparedLaunch& launch, const std::vector<SourceFile>& sources);
    /// An object from each variable's name to its value.
    Json json() const;
    const std::string& listing() const { return listing_; }

private:
    std::optional<std::uint64_t> line_, thread_;
    std::string jsonText_, listing_;
};

}  // namespace warpglass::cli
