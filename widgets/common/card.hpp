#pragma once

#include <QFrame>

class QHBoxLayout;
class QVBoxLayout;

namespace warpglass {

class Label;

/// A rounded panel: a header row with a title and room for controls, over a body.
class Card : public QFrame {
public:
    explicit Card(const QString& title = {}, QWidget* parent = nullptr);

    void setTitle(const QString& title);
    QString title() const;
    /// Widgets added here stand to the right of the title.
    QHBoxLayout* header() const { return header_; }
    QVBoxLayout* body() const { return body_; }

private:
    Label* title_;
    QHBoxLayout* header_;
    QVBoxLayout* body_;
};

}  // namespace warpglass
