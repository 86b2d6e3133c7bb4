#pragma once

#include <QObject>
#include <QTimer>

namespace warpglass {

/// As the application's event filter, it keeps a window that is used for hours from holding all the memory
/// that it ever needed.
class MemoryReleaser : public QObject {
public:
    explicit MemoryReleaser(QObject* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QTimer heapTimer_;  ///< Started by drawing, so that an idle window sleeps.
};

}  // namespace warpglass
