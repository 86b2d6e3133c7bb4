#pragma once

#include <QAbstractSlider>
#include <QList>

namespace warpglass {

/// A slider over a trace's steps, with its barriers and problems marked.
class TimeSlider : public QAbstractSlider {
    Q_OBJECT

public:
    struct Marks {
        QList<int> barriers, findings, slowAccesses;
    };

    TimeSlider();
    void setMarks(Marks marks);
    QSize sizeHint() const override;
    double positionOf(int step) const;

signals:
    void stepRequested(bool forward);
    void playRequested();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF track() const;

    Marks marks_;
};

}  // namespace warpglass
