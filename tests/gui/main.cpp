#include <QApplication>
#include <QTemporaryDir>

#include <gmock/gmock.h>

#include "app/window/application.hpp"

int main(int argc, char** argv) {
    testing::InitGoogleMock(&argc, argv);
    // Settings, caches and recovered text stay out of the home folder of whoever runs the tests.
    const QTemporaryDir home;
    for (const char* folder : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"})
        qputenv(folder, home.filePath(folder).toLocal8Bit());
    const auto application = warpglass::startApplication(warpglass::DisplayNeed::None);
    return RUN_ALL_TESTS();
}
