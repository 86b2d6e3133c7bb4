#pragma once

#include <QFrame>

#include "app/window/page.hpp"

class QPushButton;

namespace warpglass {

class SegmentedButtons;
class StatusView;

/// The strip above the pages: the name, a tab for each page, the page's status and the menu.
class TopBar : public QFrame {
    Q_OBJECT
public:
    explicit TopBar(const QStringList& pageTitles, QWidget* parent = nullptr);

    SegmentedButtons* tabs() const { return tabs_; }
    QPushButton* menuButton() const { return menuButton_; }
    void setStatus(const PageStatus& status);

private:
    SegmentedButtons* tabs_;
    StatusView* status_;
    QPushButton* menuButton_;
};

}  // namespace warpglass
