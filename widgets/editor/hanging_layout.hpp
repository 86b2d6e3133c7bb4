#pragma once

#include <QPlainTextDocumentLayout>

namespace warpglass {

/// Indents the rest of a wrapped line beyond its start, so that code keeps its shape.
class HangingLayout : public QPlainTextDocumentLayout {
public:
    using QPlainTextDocumentLayout::QPlainTextDocumentLayout;
    QRectF blockBoundingRect(const QTextBlock& block) const override;

protected:
    void documentChanged(int from, int removed, int added) override;

private:
    /// Says whether the block had to be laid out again.
    bool hang(QTextBlock block);
};

}  // namespace warpglass
