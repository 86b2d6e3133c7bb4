#include "core/heat/solver.hpp"

namespace warpglass::heat {

Result<void> HostSolver::paint(const Patch& patch) {
    heat::paint(plate_, patch);
    return {};
}

Result<Plate> HostSolver::plate() {
    Plate copy = plate_;
    unifyNans(copy.temperature);
    return copy;
}

Result<std::vector<float>> HostSolver::sample(const SampleGrid& grid) {
    std::vector<float> values(grid.count());
    float* next = values.data();
    for (int row = 0; row < grid.rows; ++row)
        for (int column = 0; column < grid.columns; ++column) *next++ = plate_.at(grid.cell(column, row));
    return values;
}

Result<std::vector<float>> HostSolver::read(std::span<const Cell> cells) {
    std::vector<float> values;
    values.reserve(cells.size());
    for (const Cell cell : cells) values.push_back(plate_.at(cell));
    return values;
}

}  // namespace warpglass::heat
