#include "app/window/memory_releaser.hpp"

#include <QBackingStore>
#include <QEvent>
#include <QPixmapCache>
#include <QWidget>
#include <chrono>

#include "core/platform/this_process.hpp"

namespace warpglass {

namespace {

constexpr int pixmapCacheKibibytes = 1024;

}  // namespace

// The C library by itself returns only the top of each heap, which one late allocation can pin for good.
MemoryReleaser::MemoryReleaser(QObject* parent) : QObject(parent) {
    // Each file dialog leaves its icons there, and nothing of ours is in it.
    QPixmapCache::setCacheLimit(pixmapCacheKibibytes);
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
