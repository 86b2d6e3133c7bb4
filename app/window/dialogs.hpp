// The dialogs that all pages share. None of them blocks.
#pragma once

#include <QStringList>
#include <functional>

#include "core/base/result.hpp"

class QWidget;

namespace warpglass {

struct FileQuestion {
    QString title;
    QStringList filters;  ///< Such as "Tables (*.csv *.tsv)".
    QString start;        ///< A folder, or a name to offer.
};

using UsePath = std::function<void(const QString&)>;

void askWhatToOpen(QWidget& parent, const FileQuestion& question, const UsePath& open);

/// A name that fits none of the filters gets the suffix of the chosen one. No file is replaced unasked.
void askWhereToSave(QWidget& parent, const FileQuestion& question, const UsePath& save);

void showErrorBox(QWidget& parent, const QString& title, const Error& error);

}  // namespace warpglass
