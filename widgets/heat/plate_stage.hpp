#pragma once

#include <QStringList>
#include <array>

#include "widgets/heat/plate_view.hpp"

namespace warpglass::heat {

struct PlateCaption {
    QString title;  ///< Shown only in a race.
    QStringList figures;
    bool operator==(const PlateCaption&) const = default;
};

/// One plate or two, each with its figures, and the colour bar.
class PlateStage : public Canvas {
public:
    explicit PlateStage(QWidget* parent = nullptr);

    PlateView& view(std::size_t index) const { return *views_[index]; }
    void setRacing(bool racing);
    void setCaption(std::size_t index, const PlateCaption& caption);
    const PlateCaption& caption(std::size_t index) const { return captions_[index]; }
    /// With `overflowed`, the bar also explains the colours of NaN and infinity.
    void setScale(const ColourScale& scale, bool overflowed);

    QSize minimumSizeHint() const override;
    void paint(QPainter& painter, const Theme& theme) const override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void arrange();
    QRect captionRect(std::size_t index) const;
    void paintCaption(QPainter& painter, std::size_t index, const Theme& theme) const;
    void paintBar(QPainter& painter, const Theme& theme) const;

    std::array<PlateView*, 2> views_;
    std::array<PlateCaption, 2> captions_;
    bool racing_ = false, stacked_ = false, overflowed_ = false;
    ColourScale scale_;
    QRect bar_;
};

}  // namespace warpglass::heat
