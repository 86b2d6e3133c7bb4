#pragma once

#include <QCoreApplication>
#include <QDialog>
#include <vector>

#include "core/base/result.hpp"

class QLineEdit;
class QSettings;

namespace warpglass {

class Label;
class SegmentedButtons;

namespace menus {

/// Something that a link can lead to.
struct LinkChoice {
    QString title;
    Result<QString> fragment;
};

/// Shows a link, and puts it on the clipboard. It is deleted when it closes.
class LinkDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(LinkDialog)
public:
    /// With no `site` it asks for one, which `settings` keep. They may be null.
    LinkDialog(QWidget& parent, std::vector<LinkChoice> choices, const QString& site, QSettings* settings);

private:
    void copy();

    std::vector<LinkChoice> choices_;
    SegmentedButtons* chosen_;
    QLineEdit *site_, *link_;
    Label* status_;
};

}  // namespace menus
}  // namespace warpglass
