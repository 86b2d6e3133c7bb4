#pragma once

#include <QImage>
#include <functional>
#include <memory>

#include "widgets/common/canvas.hpp"
#include "widgets/heat/plate_marks.hpp"

namespace warpglass::heat {

/// A faster way to the screen than QPainter. It covers the view that it is given to.
class PlateScreen {
public:
    virtual ~PlateScreen() = default;
    virtual void resize(QSize size) = 0;
    virtual void setPicture(const Picture& picture) = 0;
    virtual void setOverlay(const QImage& overlay) = 0;
    virtual void present(const Lens& lens) = 0;
    /// What present() shows.
    virtual QImage grab() = 0;
};

/// The plate, in a square widget. It reports what the user does, and changes nothing itself.
class PlateView : public Canvas {
    Q_OBJECT
public:
    explicit PlateView(QWidget* parent = nullptr);

    void setScreen(std::unique_ptr<PlateScreen> screen);
    void setViewport(int plateSize, Viewport view);
    void setIsolines(bool shown);
    void setPicture(Picture picture);
    void setMarks(PlateMarks marks);
    /// Nothing can lie over a PlateScreen, so `cover` is painted into it, in this view's coordinates.
    void setCover(std::function<void(QPainter&)> cover);
    /// Shows what the setters have changed.
    void present();

    PlateLayout plateLayout() const;
    const Picture& picture() const { return picture_; }
    const PlateMarks& marks() const { return marks_; }
    int devicePixels() const;
    std::uint64_t picturesShown() const { return picturesShown_; }

    void paint(QPainter& painter, const Theme& theme) const override;

signals:
    /// A click, or Enter on the selected cell.
    void pressed(Cell cell);
    void dragged(Cell from, Cell to);
    void doubleClicked(Cell cell);
    /// By the arrow keys.
    void selectionMoved(Cell cell);
    void viewportRequested(Viewport view);
    void resized();

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    Lens lens() const;
    Cell nearestCell(QPointF position) const;
    void moveSelection(int columns, int rows, bool far);

    std::unique_ptr<PlateScreen> screen_;
    int plateSize_ = smallestPlate;
    Viewport view_;
    bool isolines_ = true;
    Picture picture_;
    PlateMarks marks_;
    std::function<void(QPainter&)> cover_;
    bool newPicture_ = false, newOverlay_ = true, newLens_ = true;
    std::uint64_t picturesShown_ = 0;
    QPointF lastPosition_;
};

}  // namespace warpglass::heat
