#include "widgets/common/controls.hpp"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QMenu>
#include <QStyle>

#include "widgets/common/wrapping.hpp"

namespace warpglass {
namespace {

void dress(QPushButton* button, ButtonLook look) {
    button->setFocusPolicy(Qt::TabFocus);
    button->setProperty("primary", look == ButtonLook::Primary);
    button->setProperty("compact", look == ButtonLook::Compact || look == ButtonLook::Tab);
    button->setProperty("quiet", look == ButtonLook::Tab);
    button->setProperty("link", look == ButtonLook::Link);
    if (look == ButtonLook::Link) button->setCursor(Qt::PointingHandCursor);
}

QString withArrow(const QString& text) {
    return text + QStringLiteral(" ▾");
}

}  // namespace

void followTheme(QObject* owner, const std::function<void(const Theme&)>& restyle) {
    restyle(theme());
    QObject::connect(ThemeEvents::instance(), &ThemeEvents::changed, owner, [restyle] { restyle(theme()); });
}

void setStyleFlag(QWidget* widget, const char* flag, bool on) {
    if (widget->property(flag).toBool() == on) return;
    widget->setProperty(flag, on);
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
    widget->update();
}

Label::Label(const QString& text, TextRole role, QColor Theme::*colour, QWidget* parent)
    : QLabel(parent), colour_(colour) {
    setTextFormat(Qt::PlainText);
    setText(text);
    followTheme(this, [this, role](const Theme& t) {
        setFont(t.font(role));
        setColour(colour_);
    });
}

void Label::setColour(QColor Theme::*colour) {
    colour_ = colour;
    // Under an application style sheet, a palette is reset whenever the widget is polished again.
    const QString sheet = "QLabel { color: " + (theme().*colour).name() + "; }";
    if (sheet != styleSheet()) setStyleSheet(sheet);
}

QSize Label::sizeHint() const {
    const int usualWidth = theme().px(360);
    return wordWrap() ? QSize(usualWidth, heightForWidth(usualWidth)) : QLabel::sizeHint();
}

QSize Label::minimumSizeHint() const {
    return wordWrap() ? QSize(theme().px(80), fontMetrics().height()) : QLabel::minimumSizeHint();
}

int Label::heightForWidth(int width) const {
    if (measuredText_ != text() || measuredFont_ != font()) heightsByWidth_.clear();
    measuredText_ = text();
    measuredFont_ = font();
    if (!heightsByWidth_.contains(width)) heightsByWidth_[width] = QLabel::heightForWidth(width);
    return heightsByWidth_[width];
}

QPushButton* makeButton(const QString& text, ButtonLook look) {
    auto* button = new QPushButton(text);
    dress(button, look);
    return button;
}

QPushButton* makeMenuButton(const QString& text, ButtonLook look) {
    QPushButton* button = makeButton(withArrow(text), look);
    button->setAccessibleName(text);
    button->setMenu(new QMenu(button));
    return button;
}

SegmentedButtons::SegmentedButtons(const QStringList& choices, ButtonLook look, QWidget* parent)
    : QWidget(parent), group_(new QButtonGroup(this)) {
    auto* row = new WrappingRow(this);
    row->setContentsMargins({});
    followTheme(this,
                [row, look](const Theme& t) { row->setSpacing(t.px(look == ButtonLook::Tab ? 2 : 6)); });
    for (int index = 0; index < choices.size(); ++index) {
        QPushButton* choice = makeButton(choices[index], look);
        choice->setCheckable(true);
        group_->addButton(choice, index);
        row->addWidget(choice);
    }
    setCurrent(0);
    connect(group_, &QButtonGroup::idToggled, this, [this](int index, bool checked) {
        if (checked) emit chosen(index);
    });
}

int SegmentedButtons::current() const {
    return group_->checkedId();
}

void SegmentedButtons::setCurrent(int index) {
    const QSignalBlocker quiet(this);
    if (QAbstractButton* choice = button(index)) choice->setChecked(true);
}

QAbstractButton* SegmentedButtons::button(int index) const {
    return group_->button(index);
}

ChoiceButton::ChoiceButton(const QStringList& choices, ButtonLook look, QWidget* parent)
    : QPushButton(parent) {
    dress(this, look);
    setMenu(new QMenu(this));
    setChoices(choices);
}

void ChoiceButton::setChoices(const QStringList& choices) {
    for (QAction* old : menu()->actions()) {
        menu()->removeAction(old);
        old->deleteLater();  // It may be the action whose signal led here.
    }
    for (int index = 0; index < choices.size(); ++index) {
        QAction* action = menu()->addAction(QString(choices[index]).replace('&', "&&"));
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [this, index] {
            setCurrent(index);
            emit chosen(index);
        });
    }
    setCurrent(0);
}

void ChoiceButton::setWording(const QString& pattern) {
    wording_ = pattern;
    setCurrent(current_);
}

void ChoiceButton::setCurrent(int index) {
    const QList<QAction*> actions = menu()->actions();
    if (index < 0 || index >= actions.size()) return;
    current_ = index;
    for (QAction* action : actions) action->setChecked(action == actions[index]);
    // A name that its owner gave says what is chosen here, and the description gives the choice.
    const QString choice = wording_.arg(actions[index]->text());
    if (accessibleName() == accessibleDescription()) setAccessibleName(choice);
    setAccessibleDescription(choice);
    setText(withArrow(choice));
}

}  // namespace warpglass
