#include "tests/gui/screen_reader/screen_reader.hpp"

#include <private/qguiapplication_p.h>
#include <qpa/qplatformaccessibility.h>
#include <qpa/qplatformintegration.h>

namespace warpglass::test {

void pretendScreenReader(bool isRunning) {
    QGuiApplicationPrivate::platformIntegration()->accessibility()->setActive(isRunning);
}

}  // namespace warpglass::test
