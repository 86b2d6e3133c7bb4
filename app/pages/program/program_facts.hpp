// What lessons know of a run, and how they name a step of it. docs/program.md lists both.
#pragma once

#include <QJsonObject>
#include <optional>

#include "app/recording/outcome.hpp"
#include "widgets/program/program_selection.hpp"

namespace warpglass {

QJsonObject programFacts(const recording::Outcome& outcome, const ProgramSelection& selection);

/// The step that the value of "at" means.
std::optional<std::uint32_t> findProgramStep(const recording::Outcome& outcome, const QJsonValue& at);

}  // namespace warpglass
