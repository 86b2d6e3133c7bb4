// The dialogs that all pages share. None of them blocks.
#pragma once

#include <QStringList>
#include <functional>
#include <memory>

#include "core/base/result.hpp"

class QWidget;

namespace warpglass {

struct FileQuestion {
    QString title;
    QStringList filters;  ///< Such as "Tables (*.csv *.tsv)".
    QString start;        ///< A folder, or a name to offer.
};

using UsePath = std::function<void(const QString&)>;

/// How the user is asked for files. The desktop's dialogs serve, unless others are given.
class FileDialogs {
public:
    virtual ~FileDialogs() = default;
    virtual void askWhatToOpen(QWidget& parent, const FileQuestion& question, const UsePath& open) = 0;
    virtual void askWhereToSave(QWidget& parent, const FileQuestion& question, const UsePath& save) = 0;
};

void useFileDialogs(std::unique_ptr<FileDialogs> dialogs);

/// With their dots. None for "All files (*)".
QStringList suffixesIn(const QString& filters);
/// Whether the name ends as one of the filters asks.
bool fitsFilters(const QString& name, const QStringList& filters);

void askWhatToOpen(QWidget& parent, const FileQuestion& question, const UsePath& open);

/// A name that fits none of the filters gets the suffix of the chosen one. No file is replaced unasked.
void askWhereToSave(QWidget& parent, const FileQuestion& question, const UsePath& save);

void showErrorBox(QWidget& parent, const QString& title, const Error& error);

}  // namespace warpglass
