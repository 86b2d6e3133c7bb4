#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/run_warpglass.hpp"
#include "tests/support/scratch.hpp"

namespace warpglass::test {
namespace {

std::string twiceKernel(const std::string& body) {
    return "__global__ void twice(int n, float* a) {\r\n  int i = blockIdx.x * blockDim.x + "
           "threadIdx.x;\r\n" +
           body + "\r\n}\r\n";
}

TEST(GradeCommand, MarksAWholeClassAndGoesOnPastEveryKindOfTrouble) {
    const Scratch scratch;
    scratch.write("hangs.cu", twiceKernel("while (i < n) a[i] += 1;"));
    scratch.write("typo.cu", twiceKernel("a[j] = 1;"));
    scratch.write("=start.cu", runWarpglass({"exercises", "missing-guard"}).out);
    scratch.write("Zoé, B.cu",
                  "\xEF\xBB\xBF" + twiceKernel("if (i < n) a[i] *= 2;") + "int main() { return 1; }");
    const ProcessResult result = runWarpglass(
        {"grade", "missing-guard", "hangs.cu", "typo.cu", "absent.cu", "=start.cu", "Zoé, B.cu", "--csv"},
        {.workingDirectory = scratch.path()});
    EXPECT_EQ(result.status, 1) << result.err;
    EXPECT_THAT(result.out,
                testing::MatchesRegex("file,passed,outcome,cases_passed,cases,finding,line,message\n"
                                      "hangs.cu,false,hang,0,4,hang,3,[^\n]*\n"
                                      "typo.cu,false,compile-error,0,4,,3,[^\n]*\"\"j\"\"[^\n]*\n"
                                      "absent.cu,false,unreadable,[^\n]*\n"
                                      "'=start.cu,false,faulty,1,4,out-of-bounds,[^\n]*n = 11[^\n]*\n"
                                      "\"Zoé, B.cu\",true,passed,4,4,[^\n]*\n"));
}

TEST(GradeCommand, TakesATeachersOwnExerciseAndBlamesItForItsOwnFaults) {
    const Scratch scratch;
    const std::string answer = scratch.write("own.cu", twiceKernel("if (i < n) a[i] *= 3;"));
    scratch.write("own.solution.cu", twiceKernel("a[i] *= 2;"));
    const auto gradeOn = [&](const std::string& block) {
        const std::string json = R"({"kernel": "twice", "cases": [{"grid": 1, "block": )" + block +
                                 R"(, "arguments": [4, "float[2][2]"]}]})";
        return runWarpglass({"grade", scratch.write("own.json", json), answer, "--json"});
    };
    EXPECT_EQ(nlohmann::json::parse(gradeOn("4").out)["results"][0]["message"],
              "With <<<1, 4>>> and n = 4: a[0][1] is 3, but should be 2. 3 of 4 values are wrong.");
    const ProcessResult faulty = gradeOn("5");
    EXPECT_EQ(faulty.status, 2);
    EXPECT_THAT(faulty.err, testing::HasSubstr("The exercise own is itself at fault"));
}

TEST(GradeCommand, FailsNobodyForWantOfACompiler) {
    const Scratch scratch;
    const ProcessResult result = runWarpglass({"grade", "scan", scratch.write("a.cu", "//"), "--csv"},
                                              {.environment = {{"WARPGLASS_NVCC", "none"}}});
    EXPECT_EQ(result.status, 2);
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.err, testing::HasSubstr("nvcc"));
    EXPECT_THAT(runWarpglass({"grade", "sort", "a.cu"}).err, testing::HasSubstr("no exercise \"sort\""));
}

}  // namespace
}  // namespace warpglass::test
