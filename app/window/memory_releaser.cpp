#include "app/window/memory_releaser.hpp"

#include <QBackingStore>
#include <QEvent>
#include <QPixmapCache>
#include <QWidget>
#include <chrono>

#include "core/platform/this_process.hpp"

namespace warpglass {

// The C library by itself returns only the top of each heap, which one late allocation can pin for good.
MemoryReleaser::MemoryReleaser(QObject* parent) : QObject(parent) {
    // Qt 6.4 keeps the key of each pixmap that this cache drops, and every dialog and restyling brings new
    // keys. Only the style's arrows and icons would be in it, and those are quickly drawn.
    QPixmapCache::setCacheLimit(0);
    heapTimer_.setSingleShot(true);
    heapTimer_.setInterval(std::chrono::seconds(2));
    heapTimer_.callOnTimeout(&platform::releaseFreeHeap);
}

bool MemoryReleaser::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Paint && !heapTimer_.isActive()) heapTimer_.start();
    if (event->type() != QEvent::Hide || event->spontaneous() || !watched->isWidgetType()) return false;
    // Qt keeps the pixels of every menu and window that was ever open, though it paints them anew each time.
    const auto* widget = static_cast<QWidget*>(watched);
    if (widget->isWindow() && widget->backingStore() != nullptr) widget->backingStore()->resize({1, 1});
    return false;
}

}  // namespace warpglass
