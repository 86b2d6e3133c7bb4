#include "tests/gui/painted_text.hpp"

#include <QAbstractScrollArea>
#include <QFontMetricsF>
#include <QWidget>
#include <algorithm>

#include "app/exporting/vector_device.hpp"

namespace warpglass::test {
namespace {

class TextReader final : public exporting::VectorDevice {
public:
    struct Text {
        QString words;
        int pixels;
        QRectF ink, seen;
    };
    QList<Text> texts;

private:
    void drawPath(const QPainterPath& /*path*/) override {}
    void drawPixmap(const QRectF& /*rect*/, const QPixmap& /*pixmap*/, const QRectF& /*part*/) override {}
    void drawTextItem(const QPointF& at, const QTextItem& item) override {
        const QRectF outline = QFontMetricsF(item.font()).tightBoundingRect(item.text()).translated(at);
        const QRectF ink = state->transform().mapRect(outline & boxOf(at, item)).adjusted(1, 1, -1, -1);
        if (!item.text().trimmed().isEmpty() && ink.isValid() && ink.intersects(clipRect()))
            texts << Text{item.text(), item.font().pixelSize(), ink, ink & clipRect()};
    }
};

bool scrollsAt(const QWidget& widget, QPointF place) {
    for (const QWidget* part = widget.childAt(place.toPoint()); part != nullptr; part = part->parentWidget())
        if (qobject_cast<const QAbstractScrollArea*>(part) != nullptr) return true;
    return false;
}

}  // namespace

QStringList illegibleTexts(QWidget& widget, int leastPixels, int leastNumberPixels) {
    TextReader reader;
    reader.record(widget);
    QStringList faults;
    if (reader.texts.isEmpty()) faults << "no text at all";
    for (auto text = reader.texts.cbegin(); text != reader.texts.cend(); ++text) {
        const bool isNumber =
            std::ranges::none_of(text->words, [](QChar letter) { return letter.isLetter(); });
        if (text->pixels < (isNumber ? leastNumberPixels : leastPixels))
            faults << QString("%1 px: ").arg(text->pixels) + text->words;
        if (text->seen != text->ink && !scrollsAt(widget, text->seen.center()))
            faults << "cut off: " + text->words;
        for (auto other = reader.texts.cbegin(); other != text; ++other)
            if (text->seen.intersects(other->seen) && text->ink != other->ink)
                faults << "overlap: " + text->words + " | " + other->words;
    }
    return faults;
}

}  // namespace warpglass::test
