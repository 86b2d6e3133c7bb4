// Turns a Theme into the application's palette, font and style sheet.
#include <QApplication>
#include <QDir>
#include <QFontDatabase>
#include <QMap>
#include <QPalette>
#include <QRegularExpression>
#include <QWidget>

#include "widgets/theme/theme.hpp"

namespace warpglass {
namespace {

// $name is a colour of the theme, and $12 a length that follows its scale.
constexpr auto styleTemplate = R"(
QFrame#card { background: $card; border: 1px solid $border; border-radius: $10; }
QFrame#topBar { background: $card; }
QPushButton, QToolButton, QComboBox {
    background: $card; color: $text; border: 1px solid $border; border-radius: $8;
    padding: $6 $12; font-weight: 500; outline: none; }
QPushButton:hover, QToolButton:hover, QPushButton:pressed, QToolButton:pressed { background: $well; }
QPushButton:checked, QToolButton:checked, QPushButton[primary="true"] {
    background: $accentFill; color: $accent; border-color: $accent; }
QPushButton:disabled, QToolButton:disabled { background: $card; color: $faint; border-color: $border; }
QPushButton::menu-indicator, QToolButton::menu-indicator { image: none; width: 0; }
QPushButton[compact="true"] { padding: $3 $9; }
QPushButton[quiet="true"] { background: transparent; color: $muted; border-color: transparent; font-weight: 600; }
QPushButton[quiet="true"]:hover { background: $well; }
QPushButton[quiet="true"]:checked { background: $accentFill; color: $accent; }
QPushButton[quiet="true"]:disabled { color: $faint; }
QPushButton[link="true"] { background: transparent; color: $accent; border-color: transparent; padding: $2 0; text-align: left; }
QPushButton[link="true"]:disabled { color: $faint; }
QPushButton:focus, QToolButton:focus, QComboBox:focus, QPushButton[quiet="true"]:focus, QPushButton[link="true"]:focus {
    border: 1px dashed $text; }
QLineEdit, QAbstractSpinBox {
    background: $card; color: $text; border: 1px solid $border; border-radius: $8; padding: $5 $4; }
QLineEdit:focus, QAbstractSpinBox:focus { border-color: $accent; }
QLineEdit:disabled, QAbstractSpinBox:disabled { color: $faint; }
QLineEdit[invalid="true"], QAbstractSpinBox[invalid="true"] { background: $badFill; border-color: $bad; }
QPlainTextEdit, QTextEdit, QAbstractItemView, QScrollArea { background: $card; border: none; }
QHeaderView::section { background: $card; color: $muted; border: none; border-bottom: 1px solid $border; padding: $4 $8; }
QSlider { min-height: $22; }
QSlider::groove:horizontal { height: $6; background: $border; border-radius: $3; }
QSlider::sub-page:horizontal { background: $accent; border-radius: $3; }
QSlider::handle:horizontal { background: $accent; width: $18; margin: -$6 0; border-radius: $9; }
QSlider::handle:horizontal:focus { background: $text; }
QProgressBar { background: $border; border: none; border-radius: $3; max-height: $6; }
QProgressBar::chunk { background: $accent; border-radius: $3; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: $10; }
QScrollBar:horizontal { height: $10; }
QScrollBar::handle { background: $faint; border-radius: $3; margin: $2; }
QScrollBar::handle:vertical { min-height: $24; }
QScrollBar::handle:horizontal { min-width: $24; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page, QAbstractScrollArea::corner, QSplitter::handle { background: transparent; }
QMenu { background: $card; border: 1px solid $border; padding: $6; }
QMenu::item { padding: $3 $24 $3 $12; border-radius: $6; }
QMenu::item:selected { background: $accentFill; color: $accent; }
QMenu::item:disabled { color: $faint; }
QMenu::separator { height: 1px; background: $border; margin: $5 $6; }
QToolTip { background: $card; color: $text; border: 1px solid $border; padding: $4; }
)";

QString styleSheet(const Theme& t) {
    const QMap<QString, QColor> colours{
        {"card", t.card},   {"border", t.border},  {"well", t.well},     {"text", t.text},
        {"muted", t.muted}, {"faint", t.faint},    {"accent", t.accent}, {"accentFill", t.accentFill},
        {"bad", t.bad},     {"badFill", t.badFill}};
    const QString source = styleTemplate;
    QString sheet;
    qsizetype copied = 0;
    for (const auto& match : QRegularExpression(R"(\$(\w+))").globalMatch(source)) {
        const QString token = match.captured(1);
        sheet += source.mid(copied, match.capturedStart() - copied);
        sheet += token[0].isDigit() ? QString::number(t.px(token.toInt())) + "px" : colours[token].name();
        copied = match.capturedEnd();
    }
    return sheet + source.mid(copied);
}

QPalette palette(const Theme& t) {
    QPalette colours(t.text, t.card, t.card, t.faint, t.border, t.text, t.onStrong, t.card, t.window);
    colours.setColor(QPalette::AlternateBase, t.window);
    colours.setColor(QPalette::Highlight, mix(t.card, t.accent, 0.3));
    colours.setColor(QPalette::HighlightedText, t.text);
    colours.setColor(QPalette::PlaceholderText, t.muted);
    colours.setColor(QPalette::Link, t.accent);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
        colours.setColor(QPalette::Disabled, role, t.faint);
    return colours;
}

void prepareApplication() {
    constexpr auto prepared = "warpglassThemed";
    if (qApp->property(prepared).toBool()) return;
    qApp->setProperty(prepared, true);
    for (const QFileInfo& file : QDir(":/fonts").entryInfoList())
        QFontDatabase::addApplicationFont(file.filePath());
    QApplication::setStyle("Fusion");
}

Theme& currentTheme() {
    static Theme current = makeTheme(ThemeMode::Light);
    return current;
}

}  // namespace

const Theme& theme() {
    return currentTheme();
}

void applyTheme(const Theme& next) {
    prepareApplication();
    // Qt would keep the glyphs of every size that was ever drawn.
    if (next.scale != theme().scale) QFont::cleanup();
    currentTheme() = next;
    // Replacing a sheet restyles each widget once for each of its ancestors, which takes three times as long.
    qApp->setStyleSheet({});
    QApplication::setPalette(palette(next));
    QApplication::setFont(next.font(TextRole::Body));
    qApp->setStyleSheet(styleSheet(next));
    emit ThemeEvents::instance()->changed();
    for (QWidget* widget : QApplication::allWidgets()) {
        // Under a style sheet, a widget that has never been shown would keep the font of its first theme.
        if (!widget->testAttribute(Qt::WA_WState_Polished) && !widget->testAttribute(Qt::WA_SetFont))
            widget->setFont({});
        widget->update();
    }
}

ThemeEvents* ThemeEvents::instance() {
    static ThemeEvents events;
    return &events;
}

}  // namespace warpglass
