#include <gmock/gmock.h>

#include "tests/differential/cases/answers.hpp"
#include "tests/support/test_data.hpp"

namespace warpglass::differential {
namespace {

constexpr std::uint64_t recordedSeed = 1;

Answers h100Answers() {
    return loadAnswers(test::dataPath("differential/h100-answers.xz")).value();
}

void expectAgreement(const Suite& suite, const Answers& answers) {
    ASSERT_FALSE(suite.cases.empty());
    for (const std::string& difference : findDifferences(suite, answers)) ADD_FAILURE() << difference;
}

TEST(EmulatorAgreesWithTheH100, OnEveryInstruction) {
    expectAgreement(instructionSuite(recordedSeed), h100Answers());
}

}  // namespace
}  // namespace warpglass::differential
