#pragma once

#include <QPushButton>
#include <QScrollArea>
#include <QTextBrowser>

#include "widgets/theme/theme.hpp"

class QVBoxLayout;

namespace warpglass::course {

/// Markdown in the theme's fonts, as tall as its text. It shows no HTML and loads nothing.
class Prose : public QTextBrowser {
    Q_OBJECT
public:
    explicit Prose(const QString& markdown = {});

    /// The link to `current`, if any, is marked as the one on show.
    void setProse(const QString& markdown, const QString& current = {});
    QVariant loadResource(int /*type*/, const QUrl& /*name*/) override { return {}; }

signals:
    void linkChosen(const QString& scheme, const QString& target);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void typeset();
    void fitHeight();

    QString markdown_, current_;
};

/// A button whose text wraps, with an optional second text in grey.
class WordyButton : public QPushButton {
public:
    explicit WordyButton(const QString& text, const QString& detail = {});
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;
};

/// A column that scrolls up and down.
class ScrollColumn : public QScrollArea {
public:
    ScrollColumn();
    QVBoxLayout* column() const { return column_; }
    /// Removes everything. It is safe in a slot of what is removed.
    void clear();

private:
    QVBoxLayout* column_;
};

/// A plain label that wraps.
QWidget* wrappedLabel(const QString& text, TextRole role, QColor Theme::*colour = &Theme::text);

}  // namespace warpglass::course
