#pragma once

#include <functional>
#include <memory>

#include "core/exercises/exercise.hpp"
#include "core/exercises/verdict.hpp"
#include "core/ptx/module.hpp"

namespace warpglass::exercises {

/// A kernel compiled as written, so that its mistakes are still in it.
struct Candidate {
    std::shared_ptr<const ptx::Module> module;
    std::string kernel;
};

/// Runs both on every case, and compares. `keepGoing` is asked now and then; false ends the answer's run as a
/// hang. An Error is a mistake in the exercise, never in the answer.
Result<Verdict> judge(const Exercise& exercise, const Candidate& solution, const Candidate& answer,
                      const std::function<bool()>& keepGoing = {});

}  // namespace warpglass::exercises
