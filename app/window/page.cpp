#include "app/window/page.hpp"

#include <utility>

namespace warpglass {

Result<void> Page::openFile(const QString& path) {
    return fail(tr("This page cannot open %1.").arg(path).toStdString());
}

void Page::setStatus(const PageStatus& status) {
    if (std::exchange(status_, status) != status) emit statusChanged();
}

void Page::markPictureReady() {
    if (!std::exchange(hasPicture_, true)) emit pictureReady();
}

}  // namespace warpglass
