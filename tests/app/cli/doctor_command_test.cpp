#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "tests/support/run_warpglass.hpp"

namespace warpglass::test {
namespace {

using testing::HasSubstr;

TEST(DoctorCommand, FindsTheCompilerAndAgreesWithItself) {
    const auto result = runWarpglass({"doctor", "--json"});
    ASSERT_EQ(result.status, 0) << result.err;
    const auto found = nlohmann::json::parse(result.out);
    EXPECT_EQ(found["nvcc"]["available"], true) << result.out;
    EXPECT_EQ(found["tier"] == "cpu", found["gpu"]["status"] != "ready");
    EXPECT_EQ(found["tier"] == "interop", found["interop"]["available"] == true);
}

TEST(DoctorCommand, SaysHowToGetWhatIsMissing) {
    const auto result = runWarpglass({"doctor"}, {.environment = {{"WARPGLASS_NVCC", "none"},
                                                                  {"CUDA_VISIBLE_DEVICES", ""},
                                                                  {"QT_QPA_PLATFORM", "offscreen"}}});
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.out, HasSubstr("GPU      no "));
    EXPECT_THAT(result.out, HasSubstr("There is no display"));
    EXPECT_THAT(result.out, HasSubstr("Install the CUDA toolkit"));
}

}  // namespace
}  // namespace warpglass::test
