// Qt 6.4's QSvgGenerator ignores clipping, so a scrolled or zoomed view would spill over its neighbours.
#include "app/exporting/svg.hpp"

#include <QBuffer>
#include <QPainterPath>
#include <QWidget>
#include <QXmlStreamWriter>

#include "app/exporting/vector_device.hpp"

namespace warpglass::exporting {
namespace {

QString svgNumber(double value) {
    return QString::number(std::round(value * 1000) / 1000, 'g', 9);
}

QString pathData(const QPainterPath& path) {
    QString data;
    QPointF start;
    for (int index = 0; index < path.elementCount(); ++index) {
        const QPainterPath::Element point = path.elementAt(index);
        data += point.isMoveTo() ? 'M' : point.isLineTo() ? 'L' : point.isCurveTo() ? 'C' : ' ';
        data += svgNumber(point.x) + ' ' + svgNumber(point.y);
        const bool ends = index + 1 == path.elementCount() || path.elementAt(index + 1).isMoveTo();
        if (point.isMoveTo())
            start = point;
        else if (ends && start == point)
            data += 'Z';
    }
    return data;
}

/// XML has no way to write control characters.
QString printable(QString text) {
    for (QChar& letter : text)
        if (letter.unicode() < ' ' || letter.unicode() >= 0xfffe) letter = ' ';
    return text;
}

class SvgDevice final : public VectorDevice {
public:
    explicit SvgDevice(QByteArray& out) : xml_(&out) {}

    void write(QWidget& view) {
        xml_.writeStartDocument();
        xml_.writeStartElement("svg");
        xml_.writeDefaultNamespace("http://www.w3.org/2000/svg");
        xml_.writeNamespace("http://www.w3.org/1999/xlink", "xlink");
        set("width", view.width());
        set("height", view.height());
        xml_.writeAttribute("viewBox", QString("0 0 %1 %2").arg(view.width()).arg(view.height()));
        record(view);
        xml_.writeEndDocument();
    }

private:
    void drawPath(const QPainterPath& path) override {
        const QPen pen = state->pen();
        const double reach = pen.widthF() + 1;
        if (path.isEmpty() || !open("path", path.controlPointRect().adjusted(-reach, -reach, reach, reach)))
            return;
        xml_.writeAttribute("d", pathData(path));
        setPaint("fill", state->brush());
        if (path.fillRule() == Qt::OddEvenFill) xml_.writeAttribute("fill-rule", "evenodd");
        if (pen.style() != Qt::NoPen) setStroke(pen);
        xml_.writeEndElement();
    }

    void drawTextItem(const QPointF& at, const QTextItem& item) override {
        const QString text = printable(item.text());
        if (text.trimmed().isEmpty() || !open("text", boxOf(at, item))) return;
        const QFont font = item.font();
        const bool isCode = font.families().value(0).contains("Mono");
        set("x", at.x());
        set("y", at.y());
        xml_.writeAttribute("font-family", isCode ? "JetBrains Mono, DejaVu Sans Mono, Consolas, monospace"
                                                  : "Inter, Helvetica, Arial, sans-serif");
        set("font-size", font.pixelSize() > 0 ? font.pixelSize() : QFontInfo(font).pixelSize());
        if (font.weight() != QFont::Normal) set("font-weight", font.weight());
        if (font.italic()) xml_.writeAttribute("font-style", "italic");
        // The reader's font may be another, and must still take the same room.
        set("textLength", item.width());
        xml_.writeAttribute("style", "font-variant-ligatures:none");
        xml_.writeAttribute("xml:space", "preserve");
        setPaint("fill", state->pen().brush());
        xml_.writeCharacters(text);
        xml_.writeEndElement();
    }

    void drawPixmap(const QRectF& rect, const QPixmap& pixmap, const QRectF& part) override {
        if (pixmap.isNull() || !open("image", rect)) return;
        QBuffer png;
        pixmap.copy(part.toRect()).save(&png, "PNG");
        setRect(rect);
        xml_.writeAttribute("preserveAspectRatio", "none");
        xml_.writeAttribute("style", "image-rendering:pixelated");
        xml_.writeAttribute("xlink:href", "data:image/png;base64," + png.data().toBase64());
        xml_.writeEndElement();
    }

    /// Starts an element, unless it would be out of sight.
    bool open(const char* name, const QRectF& bounds) {
        const QTransform place = state->transform();
        const QRectF clip = clipRect(), box = place.mapRect(bounds);
        if (!clip.intersects(box)) return false;
        if (clip != clip_ && !(clip.contains(box) && clip_.contains(box))) startClip(clip);
        xml_.writeCharacters("\n");
        xml_.writeStartElement(name);
        if (state->opacity() < 1) set("opacity", state->opacity());
        if (place.isIdentity()) return true;
        QStringList entries;
        for (const double entry :
             {place.m11(), place.m12(), place.m21(), place.m22(), place.dx(), place.dy()})
            entries << QString::number(entry, 'g', 9);
        xml_.writeAttribute("transform", "matrix(" + entries.join(' ') + ')');
        return true;
    }

    void startClip(const QRectF& clip) {
        if (clips_ > 0) xml_.writeEndElement();
        clip_ = clip;
        const QString id = "clip" + QString::number(++clips_);
        xml_.writeStartElement("clipPath");
        xml_.writeAttribute("id", id);
        xml_.writeEmptyElement("rect");
        setRect(clip);
        xml_.writeEndElement();
        xml_.writeStartElement("g");
        xml_.writeAttribute("clip-path", "url(#" + id + ')');
    }

    void setStroke(const QPen& pen) {
        const double width = pen.widthF() > 0 ? pen.widthF() : 1;
        setPaint("stroke", pen.brush());
        set("stroke-width", width);
        if (pen.capStyle() != Qt::FlatCap)
            xml_.writeAttribute("stroke-linecap", pen.capStyle() == Qt::RoundCap ? "round" : "square");
        if (pen.joinStyle() == Qt::RoundJoin) xml_.writeAttribute("stroke-linejoin", "round");
        QStringList dashes;
        for (const double dash : pen.dashPattern()) dashes << svgNumber(dash * width);
        if (!dashes.isEmpty()) xml_.writeAttribute("stroke-dasharray", dashes.join(' '));
    }

    void setPaint(const QString& name, const QBrush& brush) {
        const bool paints = brush.style() != Qt::NoBrush;
        xml_.writeAttribute(name, paints ? brush.color().name() : "none");
        if (paints && brush.color().alpha() < 255) set(name + "-opacity", brush.color().alphaF());
    }

    void setRect(const QRectF& rect) {
        set("x", rect.x());
        set("y", rect.y());
        set("width", rect.width());
        set("height", rect.height());
    }

    void set(const QString& name, double value) { xml_.writeAttribute(name, svgNumber(value)); }

    QXmlStreamWriter xml_;
    QRectF clip_;
    int clips_ = 0;
};

}  // namespace

QByteArray svgOf(QWidget& view) {
    QByteArray svg;
    SvgDevice(svg).write(view);
    return svg;
}

}  // namespace warpglass::exporting
