#include "app/browser/browser_dialogs.hpp"

#include <QDialog>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QPointer>
#include <QRegularExpression>

#include "core/platform/browser_page.hpp"
#include "widgets/common/controls.hpp"

namespace warpglass {
namespace {

class DownloadDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(DownloadDialog)
public:
    DownloadDialog(QWidget& parent, const FileQuestion& question)
        : QDialog(&parent),
          filters_(question.filters),
          name_(new QLineEdit(QFileInfo(question.start).fileName())),
          kind_(new ChoiceButton(filters_, ButtonLook::Compact)) {
        setWindowTitle(question.title);
        setAttribute(Qt::WA_DeleteOnClose);
        name_->setPlaceholderText("warpglass");
        name_->setAccessibleName(tr("Name"));
        name_->setMinimumWidth(theme().px(280));
        kind_->setAccessibleName(tr("Kind"));
        kind_->setAutoDefault(false);
        QPushButton* download = makeButton(tr("Download"), ButtonLook::Primary);
        connect(download, &QPushButton::clicked, this, &QDialog::accept);
        auto* form = new QFormLayout(this);
        form->addRow(name_->accessibleName(), name_);
        form->addRow(kind_->accessibleName(), kind_);
        form->addRow(QString(), download);
        form->setRowVisible(kind_, filters_.size() > 1);
        download->setDefault(true);
    }

    /// A name in the working folder.
    QString fileName() const {
        QString name = name_->text().trimmed().replace(QRegularExpression(R"([/\\])"), "-");
        if (name.count('.') == name.size()) name = name_->placeholderText();
        return fitsFilters(name, filters_) ? name : name + suffixesIn(filters_[kind_->current()]).value(0);
    }

private:
    QStringList filters_;
    QLineEdit* name_;
    ChoiceButton* kind_;
};

class BrowserDialogs final : public FileDialogs {
public:
    void askWhatToOpen(QWidget& parent, const FileQuestion& question, const UsePath& open) override {
        std::vector<std::string> suffixes;
        for (const QString& suffix : suffixesIn(question.filters.front()))
            suffixes.push_back(suffix.toStdString());
        platform::chooseFile(suffixes, [asker = QPointer(&parent), open](const std::string& path) {
            if (asker) open(QString::fromStdString(path));
        });
    }

    void askWhereToSave(QWidget& parent, const FileQuestion& question, const UsePath& save) override {
        auto* dialog = new DownloadDialog(parent, question);
        QObject::connect(dialog, &QDialog::accepted, &parent, [dialog, save] { save(dialog->fileName()); });
        dialog->open();
    }
};

}  // namespace

std::unique_ptr<FileDialogs> makeBrowserDialogs() {
    return std::make_unique<BrowserDialogs>();
}

}  // namespace warpglass
