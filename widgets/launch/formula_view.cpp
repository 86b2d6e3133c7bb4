#include "widgets/launch/formula_view.hpp"

#include <QPainter>

#include "widgets/common/painting.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass {
namespace {

constexpr double ruleHeight = 20, numbersHeight = 28, mostSpacing = 14;

QList<TextRun> colouredRuns(const QString& marked, const QColor& colour, const Theme& theme) {
    QList<TextRun> runs{{{}, colour}};
    bool inBlock = false;
    for (const QChar letter : marked) {
        if (letter == '`') inBlock = !inBlock;
        if (letter == '{')
            runs.append({{}, theme.gridInk});
        else if (letter == '}' || letter == '`')
            runs.append({{}, inBlock ? theme.blockInk : colour});
        else
            runs.back().text += letter;
    }
    return runs;
}

}  // namespace

void FormulaView::setFormulas(const QList<Formula>& formulas) {
    formulas_ = formulas;
    setAccessibleName(text());
    update();
}

QString FormulaView::text() const {
    QStringList lines;
    for (const Formula& formula : formulas_) lines << formula.rule << formula.numbers;
    lines.removeAll(QString());
    return lines.join('\n').remove('{').remove('}').remove('`');
}

QSize FormulaView::minimumSizeHint() const {
    return {theme().px(200), theme().px(numbersHeight)};
}

void FormulaView::paint(QPainter& painter, const Theme& theme) const {
    // The numbers matter more than the rules above them, which go first when there is no room.
    QList<Formula> formulas = formulas_;
    const QFontMetricsF least(sizedFont(theme.font(TextRole::CodeSmall), 0, theme));
    const auto hasRule = [](const Formula& f) { return !f.rule.isEmpty(); };
    const auto lines = static_cast<double>(formulas.size() + std::ranges::count_if(formulas, hasRule));
    const auto isTooWide = [&](QString rule) {
        return least.horizontalAdvance(rule.remove('{').remove('}').remove('`')) > width();
    };
    for (Formula& formula : formulas) {
        if (isTooWide(formula.rule)) formula.rule.remove(' ');
        if (isTooWide(formula.rule) || lines * 1.1 * leastTextPixels(theme) > height()) formula.rule.clear();
    }
    const auto rules = static_cast<double>(std::ranges::count_if(formulas, hasRule));
    const double natural =
        (rules * ruleHeight + static_cast<double>(formulas.size()) * numbersHeight) * theme.scale;
    const double squeeze = std::min(1.0, height() / natural), unit = squeeze * theme.scale;
    const double spacing =
        std::min(mostSpacing * unit, (height() - natural * squeeze) / std::max(1.0, rules));
    QFont ruleFont = theme.font(TextRole::CodeSmall), numbersFont = theme.font(TextRole::CodeLarge);
    for (QFont* font : {&ruleFont, &numbersFont})
        *font = sizedFont(*font, std::round(font->pixelSize() * std::min(1.0, squeeze * 1.15)), theme);

    double top = formulas.size() == 1 && rules == 0 ? (height() - natural) / 2 : 0;
    for (const Formula& formula : formulas) {
        double indent = 0;
        if (!formula.rule.isEmpty()) {
            paintRuns(painter, QRectF(0, top + spacing, width(), ruleHeight * unit),
                      colouredRuns(formula.rule, theme.muted, theme), ruleFont);
            top += spacing + ruleHeight * unit;
            indent = 16 * unit;
        }
        paintRuns(painter, QRectF(indent, top, width() - indent, numbersHeight * unit),
                  colouredRuns(formula.numbers, formula.isProblem ? theme.bad : theme.text, theme),
                  numbersFont);
        top += numbersHeight * unit;
    }
}

}  // namespace warpglass
