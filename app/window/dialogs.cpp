#include "app/window/dialogs.hpp"

#include <QCoreApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QRegularExpression>
#include <algorithm>

namespace warpglass {
namespace {

struct Dialogs {
    Q_DECLARE_TR_FUNCTIONS(Dialogs)
};

QFileDialog* makeFileDialog(QWidget& parent, const FileQuestion& question) {
    auto* dialog = new QFileDialog(&parent, question.title, question.start, question.filters.join(";;"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    return dialog;
}

QMessageBox* makeWarningBox(QWidget& parent, const QString& title, const QString& text,
                            QMessageBox::StandardButtons buttons) {
    auto* box = new QMessageBox(QMessageBox::Warning, title, text, buttons, &parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    return box;
}

void askToReplace(QWidget& parent, const QString& title, const QString& path, const UsePath& save) {
    QMessageBox* box = makeWarningBox(parent, title, Dialogs::tr("%1 already exists. Replace it?").arg(path),
                                      QMessageBox::Yes | QMessageBox::No);
    box->setDefaultButton(QMessageBox::No);
    QObject::connect(box, &QMessageBox::finished, &parent, [save, path](int answer) {
        if (answer == QMessageBox::Yes) save(path);
    });
    box->open();
}

class DesktopDialogs final : public FileDialogs {
public:
    void askWhatToOpen(QWidget& parent, const FileQuestion& question, const UsePath& open) override;
    void askWhereToSave(QWidget& parent, const FileQuestion& question, const UsePath& save) override;
};

void DesktopDialogs::askWhatToOpen(QWidget& parent, const FileQuestion& question, const UsePath& open) {
    QFileDialog* dialog = makeFileDialog(parent, question);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::fileSelected, &parent, open);
    dialog->open();
}

void DesktopDialogs::askWhereToSave(QWidget& parent, const FileQuestion& question, const UsePath& save) {
    QFileDialog* dialog = makeFileDialog(parent, question);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    const auto followFilter = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(suffixesIn(filter).value(0));
    };
    followFilter(question.filters.front());
    QObject::connect(dialog, &QFileDialog::filterSelected, followFilter);
    // Qt adds the suffix only to a name that has no dot, and so not to "week 1.2".
    QObject::connect(
        dialog, &QFileDialog::fileSelected, &parent, [&parent, dialog, question, save](const QString& path) {
            if (dialog->defaultSuffix().isEmpty() || fitsFilters(path, question.filters)) return save(path);
            const QString whole = path + '.' + dialog->defaultSuffix();
            QFile::exists(whole) ? askToReplace(parent, question.title, whole, save) : save(whole);
        });
    dialog->open();
}

std::unique_ptr<FileDialogs>& fileDialogs() {
    static std::unique_ptr<FileDialogs> inUse = std::make_unique<DesktopDialogs>();
    return inUse;
}

}  // namespace

void useFileDialogs(std::unique_ptr<FileDialogs> dialogs) {
    fileDialogs() = std::move(dialogs);
}

QStringList suffixesIn(const QString& filters) {
    QStringList suffixes;
    for (const auto& match : QRegularExpression(R"(\*(\.\w+))").globalMatch(filters))
        suffixes << match.captured(1);
    return suffixes;
}

bool fitsFilters(const QString& name, const QStringList& filters) {
    return std::ranges::any_of(suffixesIn(filters.join(' ')), [&](const QString& suffix) {
        return name.endsWith(suffix, Qt::CaseInsensitive);
    });
}

void askWhatToOpen(QWidget& parent, const FileQuestion& question, const UsePath& open) {
    fileDialogs()->askWhatToOpen(parent, question, open);
}

void askWhereToSave(QWidget& parent, const FileQuestion& question, const UsePath& save) {
    fileDialogs()->askWhereToSave(parent, question, save);
}

void showErrorBox(QWidget& parent, const QString& title, const Error& error) {
    makeWarningBox(parent, title, QString::fromStdString(error.text()), QMessageBox::Ok)->open();
}

}  // namespace warpglass
