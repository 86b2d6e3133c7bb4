#include "app/pages/measure/device_sheet.hpp"

#include "app/pages/measure/device_shelf.hpp"
#include "core/launch/count.hpp"
#include "core/measure/experiments.hpp"
#include "kernels/device/detection.hpp"
#include "widgets/common/plot.hpp"

namespace warpglass {
namespace {

struct SheetLine {
    QString name, value, meaning;
};

/// The lines of one device. A value that it does not tell is a dash.
class DeviceSheet {
    Q_DECLARE_TR_FUNCTIONS(DeviceSheet)
public:
    explicit DeviceSheet(const measure::DeviceDescription& device) : device_(device), p_(device.profile) {}

    std::vector<SheetLine> lines(SheetGroup group) const {
        switch (group) {
            case SheetGroup::Compute: return compute();
            case SheetGroup::Memory: return memory();
            case SheetGroup::Launch: return launch();
            case SheetGroup::Textures: return textures();
            case SheetGroup::Features: return features();
            default: return system();
        }
    }

private:
    static QString number(std::uint64_t value) { return QString::fromStdString(groupedDigits(value)); }
    static QString bytes(std::uint64_t value) { return bytesText(static_cast<double>(value)); }
    static QString megahertz(std::uint32_t kilohertz) {
        return tr("%1 MHz").arg(roundedText(kilohertz / 1e3));
    }
    static QString dims(Dim3 size) {
        return number(size.x) + " × " + number(size.y) + " × " + number(size.z);
    }
    static QString yesOrNo(std::uint64_t value) { return value != 0 ? tr("yes") : tr("no"); }
    static QString version(std::uint64_t value) {
        return QString::fromStdString(gpu::cudaVersionText(static_cast<int>(value)));
    }
    static QString mode(std::uint64_t value) {
        return value == 0 ? tr("shared") : value == 2 ? tr("prohibited") : tr("exclusive");
    }

    QString detail(std::initializer_list<const char*> keys, QString (*wording)(std::uint64_t) = number,
                   const char* joint = " × ") const {
        QStringList parts;
        for (const char* key : keys) {
            const auto found = device_.details.find(key);
            if (found == device_.details.end()) return QStringLiteral("–");
            parts << wording(found->second);
        }
        return parts.join(joint);
    }

    std::vector<SheetLine> compute() const {
        return {
            {tr("Compute capability"), capabilityText(p_.capability),
             tr("The version of the design. It fixes features and limits, not speed.")},
            {tr("Multiprocessors (SMs)"), number(p_.smCount),
             tr("Each runs whole blocks, independently of the others.")},
            {tr("Cores per SM"), number(p_.coresPerSm),
             tr("Units for float arithmetic, which all the SM's warps share.")},
            {tr("Cores in all"), number(std::uint64_t{p_.smCount} * p_.coresPerSm),
             tr("SMs × cores per SM. A launch should have many more threads than this.")},
            {tr("Clock"), megahertz(p_.clockKilohertz), tr("The most cycles that an SM does in a second.")},
            {tr("Peak arithmetic"), tr("%1 GFLOP/s").arg(roundedText(measure::peakGigaflops(p_))),
             tr("Cores × clock × 2, because a multiply-add counts twice.")},
            {tr("Floats per double"), detail({"float_to_double_ratio"}),
             tr("How many times faster float arithmetic is than double.")},
            {tr("Peak bandwidth"), tr("%1 GB/s").arg(roundedText(measure::peakGigabytesPerSecond(p_))),
             tr("2 × memory clock × bus width / 8. This limits most kernels.")},
            {tr("Warp size"), detail({"warp_size"}),
             tr("The threads that are given an instruction together.")}};
    }

    std::vector<SheetLine> memory() const {
        return {
            {tr("Global memory"), bytes(p_.globalMemoryBytes),
             tr("The card's DRAM, from which cudaMalloc takes.")},
            {tr("Memory clock"), megahertz(p_.memoryClockKilohertz),
             tr("Data moves twice in each of its cycles.")},
            {tr("Memory bus"), tr("%1 bits").arg(number(p_.memoryBusBits)), tr("How much moves each time.")},
            {tr("L2 cache"), bytes(p_.l2CacheBytes),
             tr("On the chip, for all SMs. Data that fits here can beat the peak bandwidth.")},
            {tr("Constant memory"), bytes(p_.constantBytes),
             tr("For __constant__ variables: read-only, and fast when all lanes read one address.")},
            {tr("Shared memory per SM"), bytes(p_.sharedBytesPerSm),
             tr("Divided among the blocks that are on the SM.")},
            {tr("Shared memory per block"), bytes(p_.sharedBytesPerBlock),
             tr("Static and dynamic together, unless the kernel opts in to more.")},
            {tr("… after opting in"), bytes(p_.optInSharedBytesPerBlock),
             tr("Dynamic only, allowed with cudaFuncSetAttribute.")},
            {tr("Registers per SM"), number(p_.registersPerSm),
             tr("Of 32 bits each. Every resident thread keeps its own.")},
            {tr("Largest pitch"), detail({"max_pitch"}, bytes),
             tr("The longest row that a 2D copy may have.")}};
    }

    std::vector<SheetLine> launch() const {
        return {
            {tr("Threads per block"), number(p_.maxThreadsPerBlock),
             tr("The most for x × y × z of a block.")},
            {tr("Block dimensions"), dims(p_.maxBlock),
             tr("The most along each axis. The limit above holds as well.")},
            {tr("Grid dimensions"), dims(p_.maxGrid), tr("The most blocks along each axis.")},
            {tr("Threads per SM"), number(p_.maxThreadsPerSm),
             tr("How many can be resident at once: 100% occupancy.")},
            {tr("Blocks per SM"), number(p_.maxBlocksPerSm), tr("So very small blocks cannot fill an SM.")},
            {tr("Registers per block"), detail({"registers_per_block"}),
             tr("A block that needs more is refused at its launch.")},
            {tr("Registers per thread"), number(p_.maxRegistersPerThread),
             tr("Beyond these, the compiler spills to local memory.")}};
    }

    std::vector<SheetLine> textures() const {
        return {
            {tr("1D texture"), detail({"texture_1d"}),
             tr("The most texels. A texture is read-only data with a cache, filtering and edge rules.")},
            {tr("2D texture"), detail({"texture_2d_x", "texture_2d_y"}), tr("The largest width and height.")},
            {tr("3D texture"), detail({"texture_3d_x", "texture_3d_y", "texture_3d_z"}),
             tr("The largest width, height and depth.")},
            {tr("Layered 1D texture"), detail({"layered_1d_x", "layered_1d_layers"}),
             tr("Width and layers. Filtering never mixes layers.")},
            {tr("Layered 2D texture"), detail({"layered_2d_x", "layered_2d_y", "layered_2d_layers"}),
             tr("Width, height and layers.")},
            {tr("Texture alignment"), detail({"texture_alignment"}, bytes),
             tr("A texture's address must be a multiple of this.")},
            {tr("Surface alignment"), detail({"surface_alignment"}, bytes),
             tr("The same for surfaces, which kernels can also write.")}};
    }

    std::vector<SheetLine> features() const {
        return {{tr("Copy engines"), detail({"copy_engines"}),
                 tr("They copy while kernels run. Two or more can copy both ways at once.")},
                {tr("Concurrent kernels"), detail({"concurrent_kernels"}, yesOrNo),
                 tr("Kernels in different streams can overlap.")},
                {tr("Unified addressing"), detail({"unified_addressing"}, yesOrNo),
                 tr("Host and device pointers never coincide, so CUDA can tell which is which.")},
                {tr("Managed memory"), detail({"managed_memory"}, yesOrNo),
                 tr("cudaMallocManaged gives one pointer for both sides.")},
                {tr("Mapped host memory"), detail({"maps_host_memory"}, yesOrNo),
                 tr("Kernels can reach pinned host memory across the bus.")},
                {tr("Cooperative launch"), detail({"cooperative_launch"}, yesOrNo),
                 tr("A grid whose blocks are all resident can synchronise as a whole.")},
                {tr("Clusters"), detail({"cluster_launch"}, yesOrNo),
                 tr("Groups of blocks can read each other's shared memory.")},
                {tr("Compute preemption"), detail({"compute_preemption"}, yesOrNo),
                 tr("A kernel can be interrupted, so one GPU can debug and drive a screen.")}};
    }

    std::vector<SheetLine> system() const {
        return {{tr("Driver's CUDA version"), detail({"driver_version"}, version),
                 tr("The newest CUDA that the installed driver runs.")},
                {tr("Runtime's CUDA version"), detail({"runtime_version"}, version),
                 tr("The toolkit that the program was built with.")},
                {tr("Time limit on kernels"), detail({"kernel_time_limit"}, yesOrNo),
                 tr("Where the GPU drives a screen, a kernel is ended after a few seconds.")},
                {tr("Integrated"), detail({"integrated"}, yesOrNo),
                 tr("An integrated GPU uses the host's memory chips.")},
                {tr("Error correction (ECC)"), detail({"ecc"}, yesOrNo),
                 tr("Flipped bits in memory are found and put right.")},
                {tr("Compute mode"), detail({"compute_mode"}, mode),
                 tr("Whether several processes may use the GPU at once.")},
                {tr("PCI domain, bus, device"), detail({"pci_domain", "pci_bus", "pci_device"}, number, ", "),
                 tr("Where the card sits in the computer.")}};
    }

    const measure::DeviceDescription& device_;
    const DeviceProfile& p_;
};

}  // namespace

QString capabilityText(ComputeCapability capability) {
    return QString("%1.%2").arg(capability.major).arg(capability.minor);
}

Table deviceSheet(const std::vector<const measure::DeviceDescription*>& devices,
                  std::optional<SheetGroup> group) {
    Table table{{{DeviceSheet::tr("Property"), 2.2}}};
    for (const auto* device : devices)
        table.columns.push_back({DeviceShelf::titleOf(*device), 2, TableColumn::Look::Strong});
    table.columns.push_back({DeviceSheet::tr("What it means"), 5, TableColumn::Look::Quiet});
    for (int index = 0; index <= static_cast<int>(SheetGroup::System); ++index) {
        const auto each = static_cast<SheetGroup>(index);
        if (group.value_or(each) != each) continue;
        const auto first = DeviceSheet(*devices.front()).lines(each),
                   last = DeviceSheet(*devices.back()).lines(each);
        for (std::size_t line = 0; line < first.size(); ++line) {
            QStringList cells{first[line].name, first[line].value, first[line].meaning};
            if (devices.size() > 1) cells.insert(2, last[line].value);
            table.rows.push_back({cells, first[line].value != last[line].value});
        }
    }
    return table;
}

QJsonObject deviceFacts(const measure::DeviceDescription& device) {
    const DeviceProfile& profile = device.profile;
    QJsonObject facts{{"name", QString::fromStdString(profile.name)},
                      {"capability", capabilityText(profile.capability)},
                      {"sms", 1.0 * profile.smCount},
                      {"cores_per_sm", 1.0 * profile.coresPerSm},
                      {"cores", 1.0 * profile.smCount * profile.coresPerSm},
                      {"threads_per_sm", 1.0 * profile.maxThreadsPerSm},
                      {"memory_bytes", static_cast<double>(profile.globalMemoryBytes)},
                      {"l2_bytes", 1.0 * profile.l2CacheBytes},
                      {"peak_gb_per_s", std::round(measure::peakGigabytesPerSecond(profile))},
                      {"peak_gflop_per_s", std::round(measure::peakGigaflops(profile))}};
    for (const auto& [key, value] : device.details)
        if (const QString name = QString::fromStdString(key); !facts.contains(name))
            facts[name] = static_cast<double>(value);
    return facts;
}

}  // namespace warpglass
