// What the page says about each experiment.
#pragma once

#include <QString>

#include "core/measure/experiments.hpp"
#include "widgets/common/plot.hpp"

namespace warpglass {

struct ExperimentWords {
    QString title;
    PlotAxis x;
    QString explanation;  ///< What was run, and why it comes out so. It holds for any GPU.
};

ExperimentWords wordsFor(const measure::Experiment& experiment);

/// The one sentence that sums up the timings. `curves` may not be empty.
QString findingOf(const measure::Experiment& experiment, const std::vector<measure::Curve>& curves,
                  const DeviceProfile& device);

/// The same for one point of the emulator's curve.
QString countedFindingOf(const measure::Experiment& experiment, const measure::Reading& reading);

/// "12.5 µs", "1.2 ms"
QString secondsText(double seconds);

}  // namespace warpglass
