#pragma once

#include <QHash>
#include <QLabel>
#include <QPushButton>
#include <functional>

#include "widgets/theme/theme.hpp"

class QButtonGroup;

namespace warpglass {

/// Calls `restyle` now, and after each change of theme while `owner` lives.
void followTheme(QObject* owner, const std::function<void(const Theme&)>& restyle);

/// Sets a property that the style sheet looks at ("invalid", "primary"), and restyles the widget.
void setStyleFlag(QWidget* widget, const char* flag, bool on);

/// Plain text, never markup, in a font and colour of the theme.
class Label : public QLabel {
public:
    explicit Label(const QString& text = {}, TextRole role = TextRole::Body,
                   QColor Theme::*colour = &Theme::text, QWidget* parent = nullptr);
    void setColour(QColor Theme::*colour);

    // With word wrap, QLabel lays its text out dozens of times for each change, which takes half a frame.
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;
    int heightForWidth(int width) const override;

private:
    QColor Theme::*colour_;
    mutable QString measuredText_;
    mutable QFont measuredFont_;
    mutable QHash<int, int> heightsByWidth_;
};

enum class ButtonLook {
    Normal,
    Primary,  ///< The action that the user most likely wants.
    Compact,  ///< Lower, for a card's header.
    Tab,      ///< Compact, with no outline.
    Link,
};

/// A button that takes the focus from Tab but not from a click, so the view keeps its arrow keys.
QPushButton* makeButton(const QString& text, ButtonLook look = ButtonLook::Normal);

/// A button that drops a menu, which `menu()` returns.
QPushButton* makeMenuButton(const QString& text, ButtonLook look = ButtonLook::Normal);

/// A row of buttons of which one is chosen.
class SegmentedButtons : public QWidget {
    Q_OBJECT
public:
    explicit SegmentedButtons(const QStringList& choices, ButtonLook look = ButtonLook::Normal,
                              QWidget* parent = nullptr);
    int current() const;
    /// Does not emit chosen().
    void setCurrent(int index);
    QAbstractButton* button(int index) const;

signals:
    void chosen(int index);

private:
    QButtonGroup* group_;
};

/// A button that shows the current choice, and drops a menu of the others.
class ChoiceButton : public QPushButton {
    Q_OBJECT
public:
    explicit ChoiceButton(const QStringList& choices, ButtonLook look = ButtonLook::Normal,
                          QWidget* parent = nullptr);
    void setChoices(const QStringList& choices);
    /// How the choice is worded on the button, such as "Colour by %1".
    void setWording(const QString& pattern);
    int current() const { return current_; }
    /// Does not emit chosen().
    void setCurrent(int index);

signals:
    void chosen(int index);

private:
    QString wording_ = "%1";
    int current_ = 0;
};

}  // namespace warpglass
