#include "tests/gui/painted_text.hpp"

#include <QAbstractButton>
#include <QAbstractScrollArea>
#include <QFontMetricsF>
#include <QLabel>
#include <QMenu>
#include <QPainterPath>
#include <QRegularExpression>
#include <algorithm>
#include <cmath>
#include <ranges>

#include "app/exporting/vector_device.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass::test {
namespace {

class TextReader final : public exporting::VectorDevice {
public:
    QList<PaintedText> texts;

private:
    /// A filled shape, or else a picture.
    struct Patch {
        QRectF bounds;
        QPainterPath shape;
        QColor colour;
        QImage picture;
        QTransform toPicture;
    };

    void drawPath(const QPainterPath& path) override {
        if (state->brush().style() != Qt::SolidPattern) return;
        const QPainterPath shape = state->transform().map(path);
        QColor colour = state->brush().color();
        colour.setAlphaF(static_cast<float>(colour.alphaF() * state->opacity()));
        patches_ << Patch{shape.controlPointRect() & clipRect(), shape, colour};
    }

    void drawPixmap(const QRectF& rect, const QPixmap& pixmap, const QRectF& part) override {
        const QRectF place = state->transform().mapRect(rect);
        QTransform toPicture = QTransform::fromTranslate(part.x(), part.y());
        toPicture.scale(part.width() / place.width(), part.height() / place.height());
        toPicture.translate(-place.x(), -place.y());
        patches_ << Patch{place & clipRect(), {}, {}, pixmap.toImage(), toPicture};
    }

    void drawTextItem(const QPointF& at, const QTextItem& item) override {
        const QRectF outline = QFontMetricsF(item.font()).tightBoundingRect(item.text()).translated(at);
        const QTransform toWidget = state->transform();
        const QRectF ink = toWidget.mapRect(outline & boxOf(at, item)).adjusted(1, 1, -1, -1);
        if (item.text().trimmed().isEmpty() || !ink.isValid() || !ink.intersects(clipRect())) return;
        const QRectF seen = ink & clipRect();
        texts << PaintedText{item.text(),
                             item.font().pixelSize() * std::sqrt(std::abs(toWidget.determinant())),
                             ink,
                             seen,
                             state->pen().color(),
                             groundAt(seen.center(), patches_.size()),
                             item.font().family().contains("Mono")};
    }

    /// What the first `count` patches have left at this place.
    QColor groundAt(QPointF place, qsizetype count) const {
        while (--count >= 0) {
            const Patch& patch = patches_[count];
            if (!patch.bounds.contains(place)) continue;
            const QPointF mapped = patch.toPicture.map(place);
            const QPoint pixel(static_cast<int>(mapped.x()), static_cast<int>(mapped.y()));
            if (!patch.picture.valid(pixel) && !patch.shape.contains(place)) continue;
            const QColor colour = patch.picture.isNull() ? patch.colour : patch.picture.pixelColor(pixel);
            return colour.alpha() == 255 ? colour : mix(groundAt(place, count), colour, colour.alphaF());
        }
        return {};
    }

    QList<Patch> patches_;
};

bool scrolls(const QWidget* part) {
    for (; part != nullptr; part = part->parentWidget())
        if (qobject_cast<const QAbstractScrollArea*>(part) != nullptr ||
            part->inherits("warpglass::ZoomView"))
            return true;
    return false;
}

/// On a command an ellipsis says that a question follows. Quoted code and data have no bound on their length.
bool isShortened(const PaintedText& text) {
    static const QRegularExpression cutShort(R"(…\s*$|^…\d)");
    const auto* label = qobject_cast<const QLabel*>(text.widget);
    const bool quotes =
        QStringList{"Paths", "Problems"}.contains(text.widget->objectName()) || text.words.startsWith('"');
    const bool isMeant = qobject_cast<const QAbstractButton*>(text.widget) != nullptr ||
                         qobject_cast<const QMenu*>(text.widget) != nullptr ||
                         (label != nullptr && label->text().contains(u'…')) || scrolls(text.widget) ||
                         (text.isCode && quotes);
    return !isMeant && text.words.trimmed().size() > 1 && cutShort.match(text.words).hasMatch();
}

/// A line that finds no room is not painted at all.
QStringList crampedLabels(const QWidget& widget) {
    QStringList faults;
    for (const QLabel* label : widget.findChildren<QLabel*>()) {
        if (!label->wordWrap() || label->window() != widget.window() || label->visibleRegion().isEmpty())
            continue;
        const QFontMetrics metrics = label->fontMetrics();
        const int needed =
            label->textFormat() == Qt::PlainText
                ? metrics.boundingRect(label->contentsRect(), Qt::TextWordWrap, label->text()).height()
                : label->heightForWidth(label->width());
        if (!label->text().isEmpty() && needed > label->height() + metrics.height() / 2)
            faults << "lines are missing: " + label->text();
    }
    return faults;
}

}  // namespace

QList<PaintedText> paintedTexts(QWidget& widget) {
    TextReader reader;
    reader.record(widget);
    for (PaintedText& text : reader.texts) {
        const QWidget* child = widget.childAt(static_cast<int>(text.seen.center().x()),
                                              static_cast<int>(text.seen.center().y()));
        text.widget = child != nullptr ? child : &widget;
    }
    return reader.texts;
}

QStringList illegibleTexts(QWidget& widget, Legibility wanted) {
    const QList<PaintedText> texts = paintedTexts(widget);
    QStringList faults = crampedLabels(widget);
    if (texts.isEmpty()) faults << "no text at all";
    for (auto text = texts.cbegin(); text != texts.cend(); ++text) {
        if (text->pixels < wanted.leastPixels - 0.01)
            faults << QString("%1 px: ").arg(text->pixels) + text->words;
        const double ratio = contrast(text->colour, text->ground);
        if (ratio < wanted.leastContrast && text->widget->isEnabled())
            faults << QString("%1 on %2 is %3:1: ")
                              .arg(text->colour.name(), text->ground.name())
                              .arg(ratio, 0, 'f', 1) +
                          text->words;
        if (text->seen != text->ink && !scrolls(text->widget)) faults << "cut off: " + text->words;
        if (isShortened(*text)) faults << "shortened: " + text->words;
        for (auto other = texts.cbegin(); other != text; ++other)
            if (text->seen.intersects(other->seen) && text->ink != other->ink)
                faults << "overlap: " + text->words + " | " + other->words;
    }
    return faults;
}

}  // namespace warpglass::test
