#include "widgets/heat/plate_view.hpp"

#include <QMouseEvent>
#include <QPaintEngine>
#include <QPainter>
#include <algorithm>
#include <cmath>

namespace warpglass::heat {

PlateView::PlateView(QWidget* parent) : Canvas(parent) {
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setAccessibleName(tr("Plate"));
    setAccessibleDescription(
        tr("The arrow keys pick a cell, Enter uses the tool on it, and plus and minus zoom."));
    connect(ThemeEvents::instance(), &ThemeEvents::changed, this, [this] {
        newOverlay_ = true;
        present();
    });
}

void PlateView::setScreen(std::unique_ptr<PlateScreen> screen) {
    screen_ = std::move(screen);
    if (screen_) screen_->resize(size());
}

void PlateView::setViewport(int plateSize, Viewport view) {
    if (plateSize == plateSize_ && view == view_) return;
    if (plateSize != plateSize_) setPicture({});
    plateSize_ = plateSize;
    view_ = view;
    newOverlay_ = true;
}

void PlateView::setIsolines(bool shown) {
    newLens_ |= std::exchange(isolines_, shown) != shown;
}

void PlateView::setPicture(Picture picture) {
    picture_ = std::move(picture);
    newPicture_ = true;
}

void PlateView::setMarks(PlateMarks marks) {
    newOverlay_ |= marks != marks_;
    marks_ = std::move(marks);
}

void PlateView::setCover(std::function<void(QPainter&)> cover) {
    if (!screen_ || (!cover && !cover_)) return;
    cover_ = std::move(cover);
    newOverlay_ = true;
}

void PlateView::present() {
    if (!newPicture_ && !newOverlay_ && !newLens_) return;
    if (screen_) {
        if (newPicture_) screen_->setPicture(picture_);
        if (newOverlay_) {
            QImage overlay(devicePixels(), devicePixels(), QImage::Format_RGBA8888_Premultiplied);
            overlay.setDevicePixelRatio(devicePixelRatio());
            overlay.fill(Qt::transparent);
            QPainter painter(&overlay);
            paintMarks(painter, plateLayout(), marks_, theme());
            if (cover_) cover_(painter);
            painter.end();
            screen_->setOverlay(overlay);
        }
        screen_->present(lens());
    } else {
        repaint();
    }
    picturesShown_ += newPicture_ ? 1 : 0;
    newPicture_ = newOverlay_ = newLens_ = false;
}

PlateLayout PlateView::plateLayout() const {
    return {plateSize_, view_, static_cast<double>(std::max(1, width()))};
}

int PlateView::devicePixels() const {
    return std::max(1, qRound(width() * devicePixelRatio()));
}

Lens PlateView::lens() const {
    return lensFor(picture_.grid, view_, devicePixels(), devicePixelRatio() * theme().scale, isolines_);
}

void PlateView::paint(QPainter& painter, const Theme& theme) const {
    const QRectF square(0, 0, width(), width());
    if (screen_) return painter.drawImage(square, screen_->grab());
    QImage image(devicePixels(), devicePixels(), QImage::Format_RGB32);
    if (picture_.values)
        shade(picture_, lens(),
              {reinterpret_cast<std::uint32_t*>(image.bits()), image.sizeInBytes() / sizeof(QRgb)});
    else
        image.fill(Qt::black);
    // This is a browser's format. Qt copies an image that has it, and blends any other very slowly.
    if (const auto* target = dynamic_cast<const QImage*>(painter.paintEngine()->paintDevice());
        target != nullptr && target->format() == QImage::Format_RGBA8888)
        image.convertTo(QImage::Format_RGBX8888);
    painter.drawImage(square, image);
    paintMarks(painter, plateLayout(), marks_, theme);
}

Cell PlateView::nearestCell(QPointF position) const {
    const Cell cell = plateLayout().cellAt(position);
    return {std::clamp(cell.column, 0, plateSize_ - 1), std::clamp(cell.row, 0, plateSize_ - 1)};
}

void PlateView::mousePressEvent(QMouseEvent* event) {
    lastPosition_ = event->position();
    if (event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier)
        emit pressed(nearestCell(event->position()));
}

void PlateView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF from = std::exchange(lastPosition_, event->position());
    const QPointF shift = (from - event->position()) / plateLayout().cellSide();
    if (event->buttons() == Qt::LeftButton && event->modifiers() == Qt::NoModifier)
        emit dragged(nearestCell(from), nearestCell(event->position()));
    else if (event->buttons() != Qt::NoButton)
        emit viewportRequested(panned(view_, shift.x(), shift.y(), plateSize_));
}

void PlateView::mouseDoubleClickEvent(QMouseEvent* event) {
    lastPosition_ = event->position();
    if (event->button() == Qt::LeftButton) emit doubleClicked(nearestCell(event->position()));
}

void PlateView::wheelEvent(QWheelEvent* event) {
    const QPointF at = event->position() / width();
    emit viewportRequested(
        zoomed(view_, std::pow(1.4, event->angleDelta().y() / 120.0), at.x(), at.y(), plateSize_));
}

void PlateView::keyPressEvent(QKeyEvent* event) {
    const bool far = event->modifiers().testFlag(Qt::ShiftModifier);
    switch (event->key()) {
        case Qt::Key_Left: return moveSelection(-1, 0, far);
        case Qt::Key_Right: return moveSelection(1, 0, far);
        case Qt::Key_Up: return moveSelection(0, -1, far);
        case Qt::Key_Down: return moveSelection(0, 1, far);
        case Qt::Key_Return:
        case Qt::Key_Enter:
            if (!marks_.selected) return moveSelection(0, 0, false);
            return emit pressed(*marks_.selected);
        default: return Canvas::keyPressEvent(event);
    }
}

void PlateView::moveSelection(int columns, int rows, bool far) {
    const PlateLayout layout = plateLayout();
    if (!marks_.selected) return emit selectionMoved(nearestCell({layout.side / 2, layout.side / 2}));
    const double pixels = std::max(layout.cellSide(), layout.side / (far ? 12 : 200));
    const Cell cell = nearestCell(layout.rect(*marks_.selected).center() + QPointF(columns, rows) * pixels);
    // The view follows the selection.
    const auto outside = [&](int at, double edge) {
        return at - std::clamp<double>(at, edge, edge + view_.span - 1);
    };
    emit viewportRequested(
        panned(view_, outside(cell.column, view_.left), outside(cell.row, view_.top), plateSize_));
    emit selectionMoved(cell);
}

void PlateView::resizeEvent(QResizeEvent* /*event*/) {
    if (screen_) screen_->resize(size());
    newOverlay_ = true;
    emit resized();
}

}  // namespace warpglass::heat
