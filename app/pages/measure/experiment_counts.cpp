#include "app/pages/measure/experiment_counts.hpp"

#include "kernels/measure/kernel_table.hpp"

namespace warpglass {

const ExperimentCounts::Tallies* ExperimentCounts::request(const measure::Experiment& experiment) {
    const auto [entry, isNew] = known_.try_emplace(experiment.id);
    if (isNew)
        workers_.start([this, id = experiment.id] {
            std::vector<std::string_view> ptx;
            for (const EmbeddedFile& file : experimentKernels())
                if (const auto text = findEmbeddedPtx(experimentKernels(), file.name, BuildMode::Optimised))
                    ptx.push_back(*text);
            const auto deliver = [this, id, tallies = countWorkload(measure::findWorkload(id), ptx)] {
                known_[id] = tallies;
                emit arrived();
            };
            QMetaObject::invokeMethod(this, deliver, Qt::QueuedConnection);
        });
    return entry->second ? &*entry->second : nullptr;
}

}  // namespace warpglass
