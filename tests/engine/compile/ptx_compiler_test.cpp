#include "engine/compile/ptx_compiler.hpp"

#include <filesystem>

#include <gmock/gmock.h>

#include "core/base/embedded.hpp"
#include "engine/compile/recipe.hpp"
#include "engine/compile/workspace.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/test_data.hpp"

namespace warpglass {
EmbeddedFiles embeddedSamples();
}

namespace warpglass::compile {
namespace {

using testing::HasSubstr;
using testing::Not;

class PtxCompiler : public testing::Test {
protected:
    test::Scratch scratch;
    test::ScopedVariable cache{"WARPGLASS_CACHE", scratch / "cache"};
};

std::string asUtf16(std::string_view ascii) {
    std::string bytes = "\xFF\xFE";
    for (const char letter : ascii) bytes += {letter, '\0'};
    return bytes;
}

TEST_F(PtxCompiler, NamesTheUsersFilesWhateverTheyAreCalled) {
    const std::string folder = "é $HOME `id` \"q\", x/";
    scratch.write(folder + "common/twice.cuh", asUtf16("__device__ int twice(int x) { return 2 * x; }\r\n"));
    scratch.write(folder + "more/size.h", "#define SIZE 77123\n");
    const SourceFile source{
        scratch.write(folder + "src/it's $(x).CU", "the text on disk is not what is compiled"),
        "#include \"../common/twice.cuh\"\n#include <size.h>\n"
        "__global__ void k(int* a) { int unused; atomicAdd(a, twice(SIZE) + EXTRA); }\n"};
    const auto compiled = compileToPtx(source, {.flags = {.includeFolders = {scratch / (folder + "more")},
                                                          .defines = {"EXTRA=sizeof(\"$HOME\")"}},
                                                .origin = CodeOrigin::Own});
    ASSERT_TRUE(compiled) << compiled.error().report.log;

    const std::string escaped = scratch / "\\303\\251 $HOME `id` \\042q\\042, x/";
    EXPECT_THAT(compiled->ptx, HasSubstr("\"" + escaped + "src/it's $(x).CU\""));
    EXPECT_THAT(compiled->ptx, HasSubstr("\"" + escaped + "common/twice.cuh\""));
    EXPECT_THAT(compiled->ptx, HasSubstr("\"" + compiled->report.toolkitRoot + "/"));
    EXPECT_THAT(compiled->ptx, HasSubstr("77123"));
    EXPECT_EQ(compiled->report.userFiles.size(), 3U);
    ASSERT_EQ(compiled->report.diagnostics.size(), 1U);
    EXPECT_THAT(compiled->report.diagnostics[0].text(),
                HasSubstr(source.path + ":3: warning: variable \"unused\""));
}

TEST_F(PtxCompiler, ErrorsCarryTheUsersFileAndLine) {
    const auto failed = compileToPtx({"my work.cu", "\n__global__ void k() { oops = 1; }\nint x = y;\n"}, {});
    ASSERT_FALSE(failed);
    EXPECT_EQ(failed.error().reason, CompileFailure::Reason::BadCode);
    EXPECT_EQ(failed.error().error.text(), "my work.cu:2: error: identifier \"oops\" is undefined");
    EXPECT_EQ(failed.error().report.diagnostics.back().line, 3);

    const auto missing = compileToPtx({"k.cu", "\n#include <helper_cuda.h>\n"}, {});
    EXPECT_THAT(missing.error().error.text(),
                testing::MatchesRegex("k.cu:2: error: helper_cuda.h.*samples.*"));
}

TEST_F(PtxCompiler, TheCacheFollowsHeadersEvenBehindMacros) {
    scratch.write("plain.h", "#define A 11000\n");
    scratch.write("hidden.h", "#define B 111\n");
    const SourceFile source{scratch / "k.cu",
                            "#include \"plain.h\"\n#define NAME \"hidden.h\"\n#include NAME\n"
                            "__global__ void k(int* a) { *a = A + B; }\n"};
    const auto compile = [&] {
        return compileToPtx(source, {.mode = BuildMode::Optimised, .origin = CodeOrigin::Own}).value();
    };
    EXPECT_FALSE(compile().report.fromCache);
    EXPECT_TRUE(compile().report.fromCache);
    EXPECT_THAT(compile().ptx, HasSubstr("11111;"));
    scratch.write("plain.h", "#define A 22000\n");
    EXPECT_THAT(compile().ptx, HasSubstr("22111;"));
    scratch.write("hidden.h", "#define B 222\n");
    EXPECT_THAT(compile().ptx, HasSubstr("22222;"));
}

TEST_F(PtxCompiler, CapsTheArchitectureAndCountsRealRegisters) {
    const SourceFile source{"k.cu",
                            "extern \"C\" __global__ void k(float* a) { __shared__ float s[64];"
                            "s[threadIdx.x] = *a; __syncthreads(); *a = s[3]; }"};
    const auto compiled = compileToPtx(source, {.mode = BuildMode::Optimised, .capability = {12, 0}}).value();
    EXPECT_THAT(compiled.ptx, HasSubstr(".target sm_90\n"));
    EXPECT_THAT(compiled.ptx, HasSubstr(" \"k.cu\""));
    const AssembledKernel kernel = assembleKernels(compiled.ptx, {9, 0}).value().at("k");
    EXPECT_THAT(kernel.registersPerThread, testing::AllOf(testing::Ge(4U), testing::Le(32U)));
    EXPECT_EQ(kernel.staticSharedBytes, 256U);
}

TEST_F(PtxCompiler, OldFormsCompileWithANote) {
    const SourceFile source{"old.cu",
                            "// __shfl_up is only mentioned here\n"
                            "__global__ void k(int* a) { *a = __shfl_down(*a, 1) + __ballot(*a); }\n"
                            "int f(cudaDeviceProp* p) { cudaThreadSynchronize(); return p->clockRate; }\n"};
    const auto compiled = compileToPtx(source, {});
    ASSERT_TRUE(compiled) << compiled.error().report.log;
    EXPECT_THAT(compiled->ptx, HasSubstr("vote.sync.ballot"));
    ASSERT_EQ(compiled->report.diagnostics.size(), 4U);
    EXPECT_THAT(compiled->report.diagnostics[0].text(),
                testing::MatchesRegex("old.cu:2: note: .*__shfl_down_sync.*"));

    EXPECT_THAT(compileToPtx({"old.cu", "texture<float, 1> t;\n"}, {}).error().error.text(),
                HasSubstr("Texture references were removed"));
}

TEST_F(PtxCompiler, NeedsTheSameFlagsAsNvcc) {
    const std::string lambda =
        "template <class F> __global__ void each(F f) { f(); }\n"
        "void go(int* a) { each<<<1, 1>>>([=] __device__ { *a = 7; }); }\n";
    EXPECT_THAT(compileToPtx({"k.cu", lambda}, {}).error().error.text(),
                testing::MatchesRegex("k.cu:2: .*\"// nvcc: --extended-lambda\".*"));
    EXPECT_THAT(compileToPtx({"k.cu", "// nvcc: -O3 --extended-lambda\n" + lambda}, {}).value().ptx,
                HasSubstr(".entry"));

    const SourceFile hostFunction{"k.cu",
                                  "// nvcc: it wants --expt-relaxed-constexpr\n"
                                  "constexpr int twice(int x) { return 2 * x; }\n"
                                  "__global__ void k(int* a) { *a = twice(*a); }\n"};
    EXPECT_TRUE(compileToPtx(hostFunction, {.flags = {.language = {.relaxedConstexpr = true}}}));
    EXPECT_THAT(compileToPtx(hostFunction, {}).error().error.text(),
                testing::MatchesRegex("k.cu:3: .*\"// nvcc: --expt-relaxed-constexpr\".*"));
}

TEST_F(PtxCompiler, RejectsWhatPtxasRejects) {
    const auto errorsOf = [](const std::string& code) {
        const auto result = compileToPtx({"k.cu", code}, {});
        std::string text;
        for (const Diagnostic& each : (result ? result->report : result.error().report).diagnostics)
            text += each.text() + '\n';
        return result ? "" : text;
    };
    const auto withArrays = [](const std::string& floats, const std::string& constants) {
        return "__constant__ char c[" + constants +
               "];\n"
               "__global__ void k(float* a) { __shared__ float s[8192], t[" +
               floats +
               "];\n"
               "s[threadIdx.x] = t[threadIdx.x] = c[threadIdx.x]; __syncthreads(); *a = s[1] + t[2]; }\n";
    };
    EXPECT_EQ(errorsOf(withArrays("4096", "65536")), "");
    // The ptxas of CUDA 12 stops at the first of two such errors, so each is provoked by itself.
    EXPECT_THAT(errorsOf(withArrays("8192", "65536")),
                testing::ContainsRegex(
                    "k.cu:[23]: error: k has 65,536 bytes of static shared memory, and the limit is 49,152"));
    EXPECT_THAT(errorsOf(withArrays("4096", "65537")),
                HasSubstr("65,537 bytes of constant memory, and the limit is 65,536"));
    // A call into another file needs separate compilation, in which ptxas lets shared memory pass.
    EXPECT_THAT(
        errorsOf(withArrays("8192", "1") + "__device__ void far(); __global__ void other() { far(); }"),
        HasSubstr("k has 65,536 bytes of static shared memory"));
    const auto makeObject = [](Workspace& workspace, bool /*relocatable*/) {
        return workspace.compile(0, {"-c", "-arch=compute_90", "-G", "-o", "product"});
    };
    EXPECT_THAT(followRecipe({"object", makeObject}, {{"k.cu", withArrays("8192", "1")}}, {}, {})
                    .error()
                    .error.text(),
                testing::ContainsRegex("k.cu:[23]: error: k has 65,536 bytes"));
    EXPECT_THAT(errorsOf("struct Big { char x[40000]; };\n__global__ void k(Big big) {}\n"),
                HasSubstr("parameter space"));
}

TEST_F(PtxCompiler, SaysHowToGetNvcc) {
    const test::ScopedVariable none("WARPGLASS_NVCC", "none");
    const auto failure = compileToPtx({"k.cu", ""}, {}).error();
    EXPECT_EQ(failure.reason, CompileFailure::Reason::NoCompiler);
    EXPECT_THAT(failure.error.fix, HasSubstr("Install the CUDA toolkit"));
}

TEST_F(PtxCompiler, CanBeCancelled) {
    std::stop_source stop;
    stop.request_stop();
    EXPECT_EQ(compileToPtx({"k.cu", ""}, {}, stop.get_token()).error().reason,
              CompileFailure::Reason::Cancelled);
    EXPECT_FALSE(std::filesystem::exists(scratch / "cache"));
}

TEST(Diagnostics, AnErrorInALibraryMovesToTheUsersLine) {
    const auto diagnostics = parseDiagnostics(
        "/cuda/thrust/sort.h(90): error: no operator \"<\" matches\n"
        "  return a < b; // x: error: quoted\n"
        "            instantiation of \"void sort(T)\" at line 12 of a (1).cu\n"
        "/usr/bin/ld: a (1).cu:7: undefined reference to `f()'\n"
        "collect2: error: ld returned 1 exit status\n",
        {"a (1).cu"});
    ASSERT_EQ(diagnostics.size(), 2U);
    EXPECT_EQ(diagnostics[0].text(), "a (1).cu:12: error: no operator \"<\" matches");
    EXPECT_EQ(diagnostics[1].text(), "a (1).cu:7: error: undefined reference to `f()'");
}

TEST(EmbeddedPtx, HoldsTheSourceAndBothBuilds) {
    EXPECT_EQ(findEmbedded(embeddedSamples(), "access.cu"), test::readData("hardware/access.cu"));
    const std::string asWritten(
        findEmbeddedPtx(embeddedSamples(), "access.cu", BuildMode::AsWritten).value());
    const std::string optimised(
        findEmbeddedPtx(embeddedSamples(), "access.cu", BuildMode::Optimised).value());
    EXPECT_THAT(asWritten, HasSubstr(".debug_info"));
    EXPECT_THAT(optimised, Not(HasSubstr(".debug_info")));
    EXPECT_THAT(optimised, HasSubstr(" \"access.cu\""));
    EXPECT_FALSE(findEmbedded(embeddedSamples(), "other.cu"));
}

}  // namespace
}  // namespace warpglass::compile
