#include "app/cli/commands.hpp"

#include "app/cli/bench_command.hpp"
#include "app/cli/doctor_command.hpp"
#include "app/cli/exercise_commands.hpp"
#include "app/cli/fetch_command.hpp"
#include "app/cli/launch_commands.hpp"
#include "app/cli/lessons_command.hpp"
#include "app/cli/measure_command.hpp"
#include "app/cli/on_gpu_command.hpp"
#include "app/cli/plate_commands.hpp"
#include "app/cli/render_command.hpp"
#include "app/cli/run_command.hpp"
#include "app/cli/speed_command.hpp"
#include "app/cli/trace_command.hpp"
#include "app/cli/window_command.hpp"
#include "app/cli/with_command.hpp"

namespace warpglass::cli {

std::vector<std::unique_ptr<Command>> allCommands() {
    std::vector<std::unique_ptr<Command>> commands;
    commands.push_back(makeWindowCommand());
    commands.push_back(makeDoctorCommand());
    commands.push_back(makeFetchNvccCommand());
    commands.push_back(makeMapCommand());
    commands.push_back(makeOccupancyCommand());
    commands.push_back(makeMeasureCommand());
    commands.push_back(makeTraceCommand());
    commands.push_back(makeSpeedCommand());
    commands.push_back(makeHeatCommand());
    commands.push_back(makeLaplaceCommand());
    commands.push_back(makeRunCommand());
    commands.push_back(makeWithCommand());
    commands.push_back(makeStandInCommand());
    commands.push_back(makeLessonsCommand());
    commands.push_back(makeRenderCommand());
    commands.push_back(makeOnGpuCommand());
    commands.push_back(makeExercisesCommand());
    commands.push_back(makeGradeCommand());
    commands.push_back(makeBenchCommand());
    return commands;
}

}  // namespace warpglass::cli
