#pragma once

#include <QWidget>
#include <optional>

namespace warpglass::presenting {

/// Lies over the window, and darkens all of it or all but a spot.
class Shade : public QWidget {
public:
    explicit Shade(QWidget& window);

    bool isBlank() const { return isBlank_; }
    void setBlank(bool blank);
    const std::optional<QPoint>& spot() const { return spot_; }
    void setSpot(std::optional<QPoint> spot);
    /// Follows the window's size.
    void cover();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void dimPlates() const;

    bool isBlank_ = false;
    std::optional<QPoint> spot_;
};

}  // namespace warpglass::presenting
