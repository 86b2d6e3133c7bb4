#include "app/program/recording.hpp"

#include <QJsonArray>
#include <QJsonDocument>

#include <gmock/gmock.h>

#include "app/program/launch_keys.hpp"
#include "tests/support/test_data.hpp"

namespace warpglass::program {
namespace {

using timeline::Event;
using timeline::EventKind;

Recording recordSample(const std::string& name, RunRequest request = {}, const std::stop_token& stop = {}) {
    return recordProgram({readSource(test::dataPath("programs/" + name)).value()}, {}, std::move(request),
                         stop)
        .value();
}

const Event& firstOf(const Recording& recording, EventKind kind) {
    const std::vector<Event>& events = recording.run.value().timeline.events;
    return events.at(std::ranges::find(events, kind, &Event::kind) - events.begin());
}

TEST(Recording, ShowsThatALaunchReturnsAtOnceAndAWaitDoesNot) {
    const Recording recording = recordSample("ok/saxpy_events.cu");
    const Event &launch = firstOf(recording, EventKind::Launch),
                &wait = firstOf(recording, EventKind::Synchronize);
    EXPECT_EQ(launch.where.line, 32);
    EXPECT_FALSE(launch.hostWaits);
    EXPECT_LT(launch.hostEnd, launch.work.value().end);
    EXPECT_TRUE(wait.hostWaits);
    EXPECT_GE(wait.hostEnd, launch.work.value().end);
    EXPECT_EQ(wait.outputBytes, 0U);
    EXPECT_EQ(recording.run.value().timeline.events.back().outputBytes, recording.run.value().output.size());
}

TEST(Recording, SurvivesASceneWithTheDataOfItsLaunches) {
    const Recording made = recordSample("ok/saxpy_events.cu");
    const QByteArray saved = QJsonDocument(recordingValue(made)).toJson();
    EXPECT_THAT(saved.toStdString(), testing::Not(testing::HasSubstr(test::dataPath("programs"))));
    const Recording read = readRecording(QJsonDocument::fromJson(saved).object()).value();
    EXPECT_EQ(read.run.value().output, test::readData("programs/ok/saxpy_events.out"));
    EXPECT_EQ(firstOf(read, EventKind::Launch).where.file, "saxpy_events.cu");

    const QJsonObject keys = stepPageKeys(read, 0).value();
    EXPECT_EQ(keys["arguments"][0].toString().toStdString(), "bytes:00002040");  // 2.5f
    const QJsonValue y = keys["buffers"][1];
    EXPECT_EQ(y["name"].toString().toStdString(), "devY");
    EXPECT_EQ(y["type"].toString().toStdString(), "float[4096]");
    // y[3] before the launch: 3.0f.
    EXPECT_EQ(QByteArray::fromBase64(y["data"].toString().toLatin1()).mid(12, 4).toHex().toStdString(),
              "00004040");
    EXPECT_FALSE(stepPageKeys(read, 1));
}

TEST(Recording, HandsTheStepPageOnlyTexturesThatItCanSetUp) {
    const Recording recording = recordSample("api/cases.cu", {.arguments = {"textures"}});
    const QJsonObject plain = stepPageKeys(recording, 0).value();
    EXPECT_EQ(plain["buffers"][0]["name"], plain["arguments"][0]);
    EXPECT_EQ(plain["buffers"][0]["type"].toString().toStdString(), "texture:float[2][4]");
    EXPECT_THAT(stepPageKeys(recording, 1).error().cause, testing::HasSubstr("filtering"));
}

TEST(Recording, TellsWhichManagedPagesEachSideTouches) {
    constexpr std::uint64_t page = timeline::managedPageBytes;
    const Recording recording = recordSample("api/migration.cu", {.arguments = {"prefetch"}});
    EXPECT_EQ(recording.run.value().output, "3\n");
    const auto rangesOf = [&](EventKind kind) { return firstOf(recording, kind).uses.at(0).ranges; };
    EXPECT_THAT(rangesOf(EventKind::HostAccess), testing::ElementsAre(timeline::Range{0, 16 * page}));
    EXPECT_THAT(rangesOf(EventKind::Prefetch), testing::ElementsAre(timeline::Range{0, 4 * page}));
    EXPECT_EQ(rangesOf(EventKind::Launch).back(), (timeline::Range{3 * page, 3 * page + 4}));
}

TEST(Recording, KeepsTheStartOfAFloodAndStopsWhenAsked) {
    std::stop_source stop;
    std::size_t received = 0;
    const auto stopWhenFull = [&](std::string_view piece) {
        if ((received += piece.size()) == keptOutputBytes) stop.request_stop();
    };
    const Recording recording =
        recordSample("api/cases.cu", {.arguments = {"flood"}, .onOutput = stopWhenFull}, stop.get_token());
    EXPECT_EQ(recording.run.value().ending, ProcessResult::Ending::Cancelled);
    EXPECT_EQ(recording.run.value().output.size(), keptOutputBytes);
}

TEST(Recording, RefusesOneThatRefersToNothing) {
    const QByteArray damaged =
        R"({"source": {"name": "a.cu", "text": ""}, "run": {"timeline": {"events": [{"buffer": 3}]}}})";
    EXPECT_THAT(readRecording(QJsonDocument::fromJson(damaged).object()).error().cause,
                testing::HasSubstr("damaged"));
}

}  // namespace
}  // namespace warpglass::program
