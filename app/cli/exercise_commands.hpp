#pragma once

#include <memory>

#include "app/cli/command.hpp"

namespace warpglass::cli {

std::unique_ptr<Command> makeExercisesCommand();
std::unique_ptr<Command> makeGradeCommand();

}  // namespace warpglass::cli
