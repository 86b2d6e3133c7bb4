// For controls whose texts are longer in another language than their row is wide.
#pragma once

#include <QBoxLayout>
#include <QPushButton>

namespace warpglass {

/// A QHBoxLayout that goes on in a further line where it would otherwise cut a text off.
class WrappingRow final : public QHBoxLayout {
public:
    using QHBoxLayout::QHBoxLayout;

    QSize sizeHint() const override;
    QSize minimumSize() const override;
    QSize maximumSize() const override;
    int heightForWidth(int width) const override;
    int minimumHeightForWidth(int width) const override;
    void setGeometry(const QRect& rect) override;

private:
    using Line = QList<QLayoutItem*>;
    QList<Line> linesFor(int width) const;
    QSize withWrappedHeight(QSize size) const;
    void place(const Line& line, const QRect& rect) const;

    int wrappedHeight_ = 0;  ///< 0 while all fits in one line.
};

/// A link that breaks its words into lines.
class WrappingLink final : public QPushButton {
public:
    WrappingLink();
    void setWords(const QString& words);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QString words_;
};

}  // namespace warpglass
