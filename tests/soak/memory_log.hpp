#pragma once

#include <vector>

namespace warpglass::stress {

/// The memory in use each time that the window has been put back into one and the same state.
class MemoryLog {
public:
    /// Measures, and prints a line.
    void add(double minutes, int gestures);

    /// Prints the verdict. The first third of the run fills the caches; the median of the last third may then
    /// exceed that of the second only a little. A run with under nine readings is not judged.
    bool judge() const;

private:
    std::vector<double> heapMiB_, residentMiB_;
};

}  // namespace warpglass::stress
