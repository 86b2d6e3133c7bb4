#include "widgets/heat/plate_stage.hpp"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "widgets/common/painting.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass::heat {
namespace {

constexpr int captionLine = 24, raceFigures = 4;
constexpr int barWidth = 18;

int barLabelWidth(const ColourScale& scale, const Theme& theme) {
    const QFontMetrics least(sizedFont(theme.font(TextRole::Caption), 0, theme));
    const bool isFine = scale.kind == ColourScale::Kind::Difference;
    return std::max(theme.px(50), least.horizontalAdvance(isFine ? "−0.00000°" : "−000°") + 7);
}

QColor toQColor(Rgb colour) {
    return {colour.red, colour.green, colour.blue};
}

}  // namespace

PlateStage::PlateStage(QWidget* parent) : Canvas(parent), views_{new PlateView(this), new PlateView(this)} {
    views_[0]->setObjectName("plate");
    views_[1]->setObjectName("rivalPlate");
    views_[1]->setAccessibleName(PlateView::tr("The rival's plate"));
    setAccessibleName(PlateView::tr("The plate and its colour bar"));
    views_[1]->hide();
    connect(ThemeEvents::instance(), &ThemeEvents::changed, this, [this] { arrange(); });
}

void PlateStage::setRacing(bool racing) {
    if (std::exchange(racing_, racing) == racing) return;
    arrange();
    views_[1]->setVisible(racing);
}

void PlateStage::setCaption(std::size_t index, const PlateCaption& caption) {
    if (caption == captions_[index]) return;
    if (caption.title != captions_[index].title) update();
    captions_[index] = caption;
    update(captionRect(index));
}

void PlateStage::setScale(const ColourScale& scale, bool overflowed) {
    if (scale == scale_ && overflowed == overflowed_) return;
    const bool widthChanges = scale.kind != scale_.kind;
    scale_ = scale;
    overflowed_ = overflowed;
    if (widthChanges) arrange();
    update(bar_.adjusted(0, 0, width(), 0));
}

QSize PlateStage::minimumSizeHint() const {
    return {theme().px(320), theme().px(280)};
}

void PlateStage::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void PlateStage::arrange() {
    const Theme& t = theme();
    const int bar = t.px(barWidth) + barLabelWidth(scale_, t), above = racing_ ? t.px(captionLine + 6) : 0;
    const auto below = [&](int columns) { return t.px(captionLine * (columns > 1 ? raceFigures : 1) + 2); };
    const auto sideFor = [&](int columns, int rows) {
        return std::max(
            16, std::min((width() - bar) / columns - t.gap(), height() / rows - above - below(columns)));
    };
    stacked_ = racing_ && sideFor(1, 2) > sideFor(2, 1);
    const int columns = racing_ && !stacked_ ? 2 : 1, rows = stacked_ ? 2 : 1, side = sideFor(columns, rows);
    const QSize pitch(side + t.gap(), above + side + below(columns));
    const QPoint first(std::max(0, (width() - bar - columns * pitch.width()) / 2),
                       above + std::max(0, (height() - rows * pitch.height()) / 2));
    views_[0]->setGeometry({first, QSize(side, side)});
    if (racing_)
        views_[1]->setGeometry(
            views_[0]->geometry().translated((columns - 1) * pitch.width(), (rows - 1) * pitch.height()));
    bar_ = {first.x() + columns * pitch.width(), first.y(), t.px(barWidth), side};
    update();
}

QRect PlateStage::captionRect(std::size_t index) const {
    const QRect plate = views_[index]->geometry();
    const int top = plate.bottom() + 1;
    return {plate.left(), top, racing_ && !stacked_ ? plate.width() : width() - plate.left(), height() - top};
}

void PlateStage::paint(QPainter& painter, const Theme& theme) const {
    for (std::size_t index = 0; index < (racing_ ? 2U : 1U); ++index) paintCaption(painter, index, theme);
    paintBar(painter, theme);
}

void PlateStage::paintCaption(QPainter& painter, std::size_t index, const Theme& theme) const {
    const PlateCaption& caption = captions_[index];
    QRectF line = captionRect(index).translated(0, theme.px(4));
    line.setHeight(theme.px(captionLine));
    QRectF title = line;
    title.moveBottom(views_[index]->y() - theme.px(4));
    if (racing_) paintRuns(painter, title, {{caption.title, theme.text}}, theme.font(TextRole::Heading));
    // On one line, a race's rate is left out: its steps and its time say as much.
    QStringList figures = caption.figures;
    if (stacked_ && figures.size() >= raceFigures) figures.removeAt(2);
    const QString dot = QStringLiteral("  ·  ");
    // The first and the last say how far it has come, and has to go.
    const QFontMetricsF least(sizedFont(theme.font(TextRole::Caption), theme.px(12), theme));
    while (figures.size() > 1 && least.horizontalAdvance(figures.join(dot)) > line.width())
        figures.removeAt(figures.size() > 2 ? figures.size() - 2 : 1);
    if (!racing_ || stacked_)
        return paintRuns(painter, line, {{figures.join(dot), theme.muted}}, theme.font(TextRole::Caption));
    for (const QString& figure : caption.figures.mid(0, raceFigures)) {
        paintRuns(painter, line, {{figure, theme.muted}}, theme.font(TextRole::Body));
        line.translate(0, line.height());
    }
}

void PlateStage::paintBar(QPainter& painter, const Theme& theme) const {
    const double line = theme.px(20);
    const auto label = [&](double top, const QString& text) {
        paintRuns(painter, {bar_.right() + 7.0, top, barLabelWidth(scale_, theme) - 6.0, line},
                  {{text, theme.muted}}, theme.font(TextRole::Caption));
    };
    QRectF bar = bar_;
    if (overflowed_) {
        for (const auto& [colour, text] :
             {std::pair{nanColour, "NaN"}, {infinityColour, "+∞"}, {minusInfinityColour, "−∞"}}) {
            painter.fillRect(QRectF(bar.left(), bar.top(), bar.width(), line), toQColor(colour));
            label(bar.top(), QString::fromUtf8(text));
            bar.setTop(bar.top() + 1.4 * line);
        }
    }
    QLinearGradient gradient(bar.bottomLeft(), bar.topLeft());
    for (int stop = 0; stop <= 255; stop += 5)
        gradient.setColorAt(stop / 255.0, toQColor(scale_.ramp()[stop]));
    painter.fillRect(bar, gradient);

    const int parts = scale_.kind == ColourScale::Kind::Difference ? 2 : 5;
    const int decimals = std::max(0, -static_cast<int>(std::floor(std::log10(scale_.high) + 0.01)));
    for (int tick = 0; tick <= parts; ++tick) {
        const double share = static_cast<double>(tick) / parts,
                     value = std::lerp(scale_.low, scale_.high, share);
        const double top = bar.bottom() - share * bar.height() - line / 2;
        label(std::max(bar.top(), std::min(top, bar.bottom() - line)),
              degrees(value, value == 0 ? 0 : decimals));
    }
}

}  // namespace warpglass::heat
