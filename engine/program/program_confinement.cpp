#include "engine/program/program_confinement.hpp"

#include <filesystem>

#include "core/base/say.hpp"
#include "engine/compile/tool_limits.hpp"
#include "engine/program/program_builder.hpp"

namespace warpglass::program {

Result<void> confineProgram(const compile::Product& built, const TemporaryFolder& runFolder,
                            ProcessRequest& process) {
    using Use = platform::Confinement::Use;
    if (!platform::kernelConfines())
        return fail(say("Without {}, this system cannot keep a program away from your files, so only a "
                        "program in a file of your own can run.",
                        platform::kernelConfinementName()),
                    say("If you trust this one, save it as a file, and run that."));
    const auto toolkit = compile::findToolkit();
    if (!toolkit) return fail(toolkit.error());
    platform::Confinement& confinement = process.limits.confinement.emplace(compile::softwareFor(*toolkit));
    platform::allowTheMachine(confinement);
    confinement.allow(built.path);
    // Once installed, the runtime has a folder of its own, where the archive also keeps the libraries that it
    // needs.
    const std::filesystem::path runtime = findRuntimeLibrary().value_or("");
    confinement.allow(
        runtime.parent_path().generic_string().ends_with("/lib/warpglass") ? runtime.parent_path() : runtime);
    confinement.allow(runFolder.path(), Use::Any);
    confinement.allow(process.workingDirectory, Use::Any);
    return {};
}

}  // namespace warpglass::program
