#include "app/pages/measure/device_sheet.hpp"
#include "app/pages/measure/measure_panel.hpp"
#include "widgets/common/plot.hpp"

namespace warpglass {

Table capabilityTable(ComputeCapability marked) {
    struct Generation {
        ComputeCapability capability;
        QString name;
        int threads, sharedKib;
        QString adds;
    };

    const Generation generations[] = {
        {{1, 3},
         MeasureText::tr("Tesla"),
         1024,
         16,
         MeasureText::tr("Shared memory, atomics, warp votes and the first doubles")},
        {{2, 0},
         MeasureText::tr("Fermi"),
         1536,
         48,
         MeasureText::tr("L1 and L2 caches, 1024 threads in a block, 3D grids, printf in kernels")},
        {{3, 5},
         MeasureText::tr("Kepler"),
         2048,
         48,
         MeasureText::tr("Warp shuffles, managed memory, kernels that launch kernels")},
        {{5, 0},
         MeasureText::tr("Maxwell"),
         2048,
         64,
         MeasureText::tr("Integer atomics on shared memory in hardware")},
        {{6, 0},
         MeasureText::tr("Pascal"),
         2048,
         64,
         MeasureText::tr("Pages that move on demand, atomicAdd for doubles, grid-wide barriers")},
        {{7, 0},
         MeasureText::tr("Volta"),
         2048,
         96,
         MeasureText::tr("Lanes that are scheduled independently, tensor cores")},
        {{7, 5},
         MeasureText::tr("Turing"),
         1024,
         64,
         MeasureText::tr("Integer tensor cores. The oldest that CUDA 13 compiles for")},
        {{8, 0},
         MeasureText::tr("Ampere"),
         2048,
         164,
         MeasureText::tr("Asynchronous copies into shared memory, warp reductions, bfloat16")},
        {{8, 6},
         MeasureText::tr("Ampere"),
         1536,
         100,
         MeasureText::tr("128 float cores in an SM, twice as many as before")},
        {{8, 9},
         MeasureText::tr("Ada"),
         1536,
         100,
         MeasureText::tr("8-bit floats in tensor cores, a far larger L2 cache")},
        {{9, 0},
         MeasureText::tr("Hopper"),
         2048,
         228,
         MeasureText::tr("Clusters of blocks that share their shared memory, bulk copies of tiles")},
        {{10, 0},
         MeasureText::tr("Blackwell"),
         2048,
         228,
         MeasureText::tr("4-bit and 6-bit floats, and a memory of the tensor cores' own")},
        {{12, 0},
         MeasureText::tr("Blackwell"),
         1536,
         100,
         MeasureText::tr("Clusters and 4-bit floats on desktop cards")},
    };
    Table table{{{MeasureText::tr("Capability"), 1.1, TableColumn::Look::Strong},
                 {MeasureText::tr("Architecture"), 1.3},
                 {MeasureText::tr("What it adds"), 7},
                 {MeasureText::tr("Threads per SM"), 1.4},
                 {MeasureText::tr("Shared per SM"), 1.4}}};
    for (const Generation& each : generations)
        table.rows.push_back({{capabilityText(each.capability), each.name, each.adds,
                               roundedText(each.threads), bytesText(1024.0 * each.sharedKib)},
                              each.capability == marked});
    return table;
}

}  // namespace warpglass
