// A random kernel has one answer on any schedule: its threads share memory only across barriers or through
// atomics that commute, and its loops are short. Each result goes into the thread's checksum.
// It makes no calls: after a recursive one an H100 can reach the next barrier with its warps still split.
#include <algorithm>

#include <fmt/core.h>

#include "tests/differential/cases/forms.hpp"
#include "tests/differential/cases/values.hpp"

namespace warpglass::differential {
namespace {

constexpr std::uint32_t randomKernelCount = 48;
constexpr std::uint32_t randomBlocks = 2;
constexpr std::uint32_t randomBlockSize = 72;  // The last warp is not full.
constexpr std::uint32_t atomicCells = 4;
constexpr int registersPerPool = 4;
constexpr int deepestNesting = 3;

/// Floats never turn into bits unchanged, because the compiler is free to alter a NaN's payload.
constexpr const char* pools[] = {"pred", "b16", "b32", "b64", "f16", "f32", "f64"};

std::string poolOf(const std::string& type) {
    return type == "pred" || type.starts_with('f') ? type : fmt::format("b{}", registerBits(type));
}

class KernelWriter {
public:
    explicit KernelWriter(Random& random) : random_(random) {
        for (const Form& form : allForms())
            if (form.forRandomKernels) forms_.push_back(&form);
    }

    std::string body() {
        text_ = fmt::format(
            ".reg .b64 sum, w, address; .reg .b32 t, mask, lap<{}>; .reg .b16 h; .reg .pred p;\n"
            ".shared .b32 board[{}]; .local .b32 stack[8];\nmov.b64 sum, 1;\n",
            deepestNesting + 1, randomBlockSize);
        for (const std::string pool : pools) {
            const std::string type = pool == "f16" ? "b16" : pool;
            text_ += fmt::format(".reg .{} %{}_<{}>;\n", type, pool, registersPerPool);
            for (int i = 0; i < registersPerPool; ++i) refill(pool, fmt::format("%{}_{}", pool, i));
        }
        for (int i = 0; i < 8; ++i) text_ += fmt::format("st.local.b32 [stack+{}], {};\n", 4 * i, any("b32"));
        for (int i = 0; i < 10; ++i) {
            statements(0);
            together();
        }
        return text_ + "mad.wide.u32 address, %thread, 8, out; st.b64 [address], sum;\n";
    }

    /// ptxas 13.0 drops the guard of a testp, and a loop's exit on the predicate that also ends a loop around
    /// it. The GPU then runs another program.
    bool misleadsPtxas() const { return misleadsPtxas_; }

private:
    std::string any(const std::string& type) {
        return fmt::format("%{}_{}", poolOf(type), random_.below(registersPerPool));
    }
    std::string newLabel() { return fmt::format("L{}", labels_++); }

    /// Sets t to a number below `limit` that differs from thread to thread.
    void scatter(std::uint32_t limit) {
        text_ += fmt::format(
            "shr.u64 w, sum, 29; cvt.u32.u64 t, w; add.u32 t, t, %thread; rem.u32 t, t, {};\n", limit);
    }

    /// Keeps the registers from all decaying into zeros and NaNs.
    void refill(const std::string& pool, const std::string& target) {
        const std::uint64_t offset = 8 * random_.below(2);
        if (pool == "pred") {
            scatter(2);
            text_ += fmt::format("setp.eq.b32 {}, t, 0;\n", target);
        } else if (pool == "f16") {
            text_ += fmt::format("ld.b16 {}, [in+20];\n", target);
        } else if (pool.starts_with('f')) {
            text_ += fmt::format("ld.{} {}, [in+{}];\n", pool, target, pool == "f32" ? 16 : 24);
        } else {
            text_ += fmt::format("ld.{} {}, [in+{}];\n", pool, target, offset);
        }
    }

    void absorb(const std::string& pool, const std::string& value) {
        const int bits = registerBits(pool);
        if (bits == 1) text_ += fmt::format("selp.b64 w, 3, 5, {};", value);
        if (bits == 16) text_ += fmt::format("mov.b16 h, {}; cvt.u64.u16 w, h;", value);
        if (bits == 32) text_ += fmt::format("mov.b32 t, {}; cvt.u64.u32 w, t;", value);
        if (bits == 64) text_ += fmt::format("mov.b64 w, {};", value);
        if (pool.starts_with('f'))
            text_ += fmt::format(" setp.nan.{0} p, {1}, {1}; selp.b64 w, 7, w, p;", pool, value);
        text_ += " mad.lo.u64 sum, sum, 6364136223846793005, w;\n";
    }

    void arithmetic() {
        const Form& form = *random_.pick(forms_);
        const std::string result = any(form.result);
        if (random_.below(4) == 0) text_ += random_.below(2) == 0 ? "@" : "@!";
        if (text_.back() != '\n') {
            text_ += any("pred") + " ";
            misleadsPtxas_ |= form.ptx.starts_with("testp");
        }
        text_ += form.ptx + " " + result;
        for (const std::string& source : form.sources) text_ += ", " + any(source);
        text_ += ";\n";
        absorb(poolOf(form.result), result);
        if (random_.below(3) == 0) refill(poolOf(form.result), result);
    }

    void branch(int depth) {
        const std::string otherwise = newLabel(), end = newLabel();
        scatter(3);
        text_ += fmt::format("setp.eq.or.b32 p, t, 0, {}; @p bra {};\n", any("pred"), otherwise);
        statements(depth + 1);
        text_ += fmt::format("bra {};\n{}:\n", end, otherwise);
        if (random_.below(2) == 0) statements(depth + 1);
        text_ += end + ":\n";
    }

    void loop(int depth) {
        const std::string top = newLabel(), end = newLabel();
        scatter(4);
        text_ += fmt::format("mov.b32 lap{}, t;\n{}:\n", depth, top);
        arithmetic();
        const std::string leaves = any("pred");
        text_ += fmt::format("@{} bra {};\n", leaves, end);
        misleadsPtxas_ |= std::ranges::count(loopExits_, leaves) != 0;
        loopExits_.push_back(leaves);
        statements(depth + 1);
        loopExits_.pop_back();
        text_ += fmt::format("sub.s32 lap{0}, lap{0}, 1; setp.gt.s32 p, lap{0}, 0; @p bra {1};\n{2}:\n",
                             depth, top, end);
    }

    void jumpTable() {
        const std::string name = newLabel();
        scatter(3);
        text_ += fmt::format("{0}: .branchtargets {0}_0, {0}_1, {0}_2;\nbrx.idx t, {0};\n", name);
        for (int i = 0; i < 3; ++i) {
            text_ += fmt::format("{}_{}:\n", name, i);
            arithmetic();
            if (random_.below(2) == 0) text_ += fmt::format("bra {}_end;\n", name);
        }
        text_ += name + "_end:\n";
    }

    void localMemory() {
        const std::string value = any("b32");
        scatter(8);
        text_ += fmt::format(
            "mov.u64 address, stack; mad.wide.u32 address, t, 4, address; ld.local.b32 t, [address];\n"
            "st.local.b32 [address], {0}; mov.b32 {0}, t;\n",
            value);
        absorb("b32", value);
    }

    void atomic() {
        const std::string value = any("b64");
        scatter(atomicCells);
        text_ += fmt::format("mad.wide.u32 address, t, 8, out; red.add.u64 [address+{}], {};\n",
                             8 * randomBlocks * randomBlockSize, value);
    }

    void statements(int depth) {
        for (std::uint64_t count = 1 + random_.below(3); count > 0; --count) {
            switch (random_.below(depth < deepestNesting ? 14 : 10)) {
                case 0: localMemory(); break;
                case 1: atomic(); break;
                case 10:
                case 11: branch(depth); break;
                case 12: loop(depth); break;
                case 13: jumpTable(); break;
                default: arithmetic();
            }
        }
    }

    /// Something that the whole block, or a part of each warp, does together.
    void together() {
        const std::string value = any("b32"), flag = any("pred"), skip = newLabel();
        constexpr const char* inPart[] = {"redux.sync.add.u32", "redux.sync.min.s32", "match.any.sync.b32"};
        text_ += "mov.u32 t, %tid.x; setp.lt.u32 p, t, 64; selp.b32 mask, -1, 0xff, p;\n";
        switch (random_.below(4)) {
            case 0:
                text_ += fmt::format(
                    "mov.u64 address, board; mad.wide.u32 address, t, 4, address; st.shared.b32 [address], "
                    "{};\n"
                    "bar.sync 0;\n",
                    value);
                scatter(randomBlockSize);
                text_ += fmt::format(
                    "mov.u64 address, board; mad.wide.u32 address, t, 4, address; ld.shared.b32 {}, "
                    "[address];\n"
                    "bar.sync 0;\n",
                    value);
                break;
            case 1:
                scatter(8);
                text_ += fmt::format("shfl.sync.bfly.b32 {0}, {0}, t, 31, mask;\n", value);
                break;
            case 2: text_ += fmt::format("bar.red.popc.u32 {}, 0, {};\n", value, flag); break;
            default:
                text_ += fmt::format(
                    "vote.sync.ballot.b32 mask, {0}, mask; @!{0} bra {1};\n{2} {3}, {3}, mask;\n{1}:\n", flag,
                    skip, random_.pick(inPart), value);
        }
        absorb("b32", value);
    }

    Random& random_;
    std::vector<const Form*> forms_;
    std::string text_;
    int labels_ = 0;
    std::vector<std::string> loopExits_;
    bool misleadsPtxas_ = false;
};

Words randomKernelInput(Random& random) {
    const auto draw = [&random](std::string_view type) {
        return random.below(8) == 0 ? random.pick(edgeValues(type, false)) + 0 : randomValue(type, random);
    };
    Words input;
    for (std::uint32_t thread = 0; thread < randomBlocks * randomBlockSize; ++thread) {
        const std::uint64_t half = draw("f16");
        input.insert(input.end(), {draw("b64"), draw("b64"), draw("f32") | half << 32, draw("f64")});
    }
    return input;
}

}  // namespace

Suite randomSuite(std::uint64_t seed) {
    Random random(seed);
    Suite suite{.ptx = ptxHeader};
    for (std::uint32_t i = 0; i < randomKernelCount; ++i) {
        KernelWriter writer(random);
        const std::string name = fmt::format("random{}", i), body = writer.body();
        Words input = randomKernelInput(random);
        if (writer.misleadsPtxas()) continue;
        suite.cases.push_back({.name = name,
                               .kernel = name,
                               .definition = body,
                               .config = {{randomBlocks}, {randomBlockSize}},
                               .input = std::move(input),
                               .outputWords = randomBlocks * randomBlockSize + atomicCells});
        suite.ptx += kernelOpening(name) + body + "ret;\n}\n";
    }
    return suite;
}

}  // namespace warpglass::differential
