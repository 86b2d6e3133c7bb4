#include <gmock/gmock.h>

#include "core/heat/sequential_sweeps.hpp"
#include "core/heat/simd_solver.hpp"
#include "kernels/heat/gpu_solver.hpp"
#include "kernels/heat/tuned/tuned_solver.hpp"
#include "tests/core/heat/reference.hpp"
#include "tests/kernels/need_gpu.hpp"

namespace warpglass::heat {
namespace {

using test::roughPlate;
using test::sameBits;

std::unique_ptr<Solver> onGpu(const Plate& plate, SolverChoice choice) {
    auto solver = choice.method == Method::Tuned ? makeTunedSolver(plate, choice.rate)
                                                 : makeTeachingSolver(plate, choice);
    if (!solver) throw std::runtime_error(solver.error().text());
    return std::move(*solver);
}

/// Steps, paints and erases while running, and steps again.
Plate exercise(Solver& solver, int size, std::uint64_t steps) {
    EXPECT_TRUE(solver.advance(steps));
    EXPECT_TRUE(solver.paint(patchOf({{0, size / 3}, {size, size / 2}, 1.5F, Brush::Heater}, size)));
    EXPECT_TRUE(solver.advance(1));
    EXPECT_TRUE(solver.paint(patchOf({{size / 2, 0}, {size / 2, size}, 3, Brush::Eraser}, size)));
    EXPECT_TRUE(solver.advance(steps));
    return solver.plate().value();
}

constexpr Method timeSteppers[] = {Method::Naive,           Method::SharedTile,  Method::Texture,
                                   Method::HandMadeBarrier, Method::Cooperative, Method::Tuned};

TEST(GpuHeat, EveryKernelGivesTheCpusBitsForAnyBlock) {
    SKIP_WITHOUT_GPU();
    for (const int size : {3, 16, 33}) {
        const Plate plate = roughPlate(size, size);
        const Plate expected = exercise(*makeSimdSolver(plate, 0.23F), size, 19);
        for (const Dim3 block : {Dim3{16, 16}, Dim3{32, 32}, Dim3{7, 5}, Dim3{1, 16}, Dim3{1024, 1}})
            for (const Method method : timeSteppers) {
                const auto solver = onGpu(plate, {method, Backend::Gpu, block, 0.23F});
                EXPECT_TRUE(sameBits(exercise(*solver, size, 19), expected)) << factsOf(method).id;
            }
    }
}

TEST(GpuHeat, EveryKernelBlowsUpAlike) {
    SKIP_WITHOUT_GPU();
    const Plate plate = roughPlate(65, 4);
    for (const int steps : {80, 200}) {  // Some cells infinite; then most of them NaN.
        const Plate expected = test::stepPlainly(plate, steps, 0.5F);
        for (const Method method : timeSteppers) {
            const auto solver = onGpu(plate, {.method = method, .rate = 0.5F});
            ASSERT_TRUE(solver->advance(steps));
            EXPECT_TRUE(sameBits(solver->plate().value(), expected)) << factsOf(method).id;
        }
    }
}

TEST(GpuHeat, EveryTunedShapeGivesTheCpusBits) {
    SKIP_WITHOUT_GPU();
    for (const int size : {3, 31, 96, 97, 193, 515}) {
        const Plate plate = roughPlate(size, size + 1);
        const Plate expected = exercise(*makeSimdSolver(plate, defaultRate), size, 53);
        for (const TunedShape& shape : candidateShapes(size, [](int) { return 24; })) {
            const auto solver = makeTunedSolver(plate, defaultRate, shape).value();
            EXPECT_TRUE(sameBits(exercise(*solver, size, 53), expected)) << describe(shape, size);
        }
    }
}

TEST(GpuHeatLarge, PlatesThatFillTheGpuGiveTheCpusBits) {
    SKIP_WITHOUT_GPU();
    for (const int size : {1024, 2050, 4099}) {
        const Plate plate = roughPlate(size, 7);
        const Plate expected = exercise(*makeSimdSolver(plate, defaultRate), size, 101);
        for (const Method method : {Method::Tuned, Method::Cooperative, Method::Texture, Method::SharedTile})
            EXPECT_TRUE(sameBits(exercise(*onGpu(plate, {method}), size, 101), expected))
                << factsOf(method).id;
    }
}

// Few launches and no trial runs, because compute-sanitizer takes its time over each.
TEST(GpuHeatBriefly, EveryKernelRunsAndAgrees) {
    SKIP_WITHOUT_GPU();
    for (const int size : {21, 230}) {
        const Plate plate = roughPlate(size, 2);
        for (const MethodFacts& facts : allMethods()) {
            if (facts.kernel.empty() || (size > 100 && facts.method == Method::HandMadeBarrier)) continue;
            const auto solver = onGpu(plate, {facts.method, Backend::Gpu, {16, 12}});
            ASSERT_TRUE(solver->sample({{1, 1}, 2, 9, 9}) && solver->read(std::array{Cell{2, 3}}));
            if (facts.steady)
                EXPECT_GT(solver->advanceAndMeasure(2).value(), 0);
            else
                EXPECT_TRUE(sameBits(exercise(*solver, size, 1),
                                     exercise(*makeSimdSolver(plate, defaultRate), size, 1)));
        }
        const Plate expected = exercise(*makeSimdSolver(plate, defaultRate), size, 17);
        const TunedShape shapes[] = {shrinkingBands(size, 12, 16, 1, 8), shrinkingBands(size, 16, 16, 1, 8),
                                     TileShape{4, 12, 12}, TileShape{8, 16, 16}};
        for (const TunedShape& shape : shapes)
            EXPECT_TRUE(
                sameBits(exercise(*makeTunedSolver(plate, defaultRate, shape).value(), size, 17), expected));
    }
}

TEST(GpuHeat, AGridThatCannotBeResidentIsRefused) {
    SKIP_WITHOUT_GPU();
    const auto solver = makeTeachingSolver(standardPlate(2048), {Method::HandMadeBarrier});
    ASSERT_FALSE(solver);
    EXPECT_THAT(solver.error().cause, testing::HasSubstr("The grid has 16384 blocks"));
}

TEST(GpuHeat, SamplesAndProbesReadTheRightCells) {
    SKIP_WITHOUT_GPU();
    const Plate plate = roughPlate(200, 1);
    const auto gpu = onGpu(plate, {Method::Naive}), cpu = makeSimdSolver(plate, defaultRate);
    const SampleGrid grid{{2, 5}, 3, 66, 40};
    const Cell cells[] = {{0, 0}, {199, 3}, {17, 199}};
    EXPECT_EQ(gpu->sample(grid).value(), cpu->sample(grid).value());
    EXPECT_EQ(gpu->read(cells).value(), cpu->read(cells).value());
}

TEST(GpuLaplace, SweepsAndTheirChangesEqualTheCpus) {
    SKIP_WITHOUT_GPU();
    const Plate plate = roughPlate(67, 2);
    for (const Method method : {Method::Jacobi, Method::RedBlack, Method::Sor}) {
        const auto gpu = onGpu(plate, {method, Backend::Gpu, {12, 7}});
        const auto cpu = makeSequentialSolver(plate, method, {});
        for (const int sweeps : {1, 30})
            EXPECT_EQ(gpu->advanceAndMeasure(sweeps).value(), cpu->advanceAndMeasure(sweeps).value());
        EXPECT_TRUE(sameBits(gpu->plate().value(), cpu->plate().value())) << factsOf(method).id;
    }
}

TEST(GpuLaplace, RelaxedSweepsReachTheSteadyState) {
    SKIP_WITHOUT_GPU();
    const auto solver = onGpu(standardPlate(33), {Method::Relaxed});
    EXPECT_GT(solver->advanceAndMeasure(8).value(), 1);
    EXPECT_LT(solver->advanceAndMeasure(4000).value(), 1e-4);
    EXPECT_NEAR(solver->plate()->at(centreOf(33)), 40, 0.01);
}

}  // namespace
}  // namespace warpglass::heat
