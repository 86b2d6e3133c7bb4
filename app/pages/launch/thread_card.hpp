#pragma once

#include "widgets/common/card.hpp"

class QPushButton;

namespace warpglass {

class FormulaView;
class LaunchScene;

/// The selected thread's formulas, over the launch's totals.
class ThreadCard : public Card {
    Q_OBJECT
public:
    explicit ThreadCard(LaunchScene& scene);

    /// Shows the division behind "Cover the data" instead, or the thread again.
    void showCover(bool on);

signals:
    void stepRequested();

private:
    void refresh();
    QString spoken() const;
    QString totals() const;

    LaunchScene& scene_;
    FormulaView* formulas_;
    Label *statement_, *totals_, *missed_;
    QPushButton* step_;
    bool covering_ = false;
};

}  // namespace warpglass
