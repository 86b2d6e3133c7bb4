// Opening, saving and recovering the code.
#include <QCoreApplication>
#include <QFileInfo>
#include <QLocale>
#include <QMenu>
#include <QPushButton>
#include <QRegularExpression>

#include "app/pages/step/code_pane.hpp"
#include "app/pages/step/document.hpp"
#include "app/pages/step/drafts.hpp"
#include "app/pages/step/notice.hpp"
#include "app/pages/step/step_page.hpp"
#include "app/scene/scene_limits.hpp"
#include "app/stepping/examples.hpp"
#include "app/window/dialogs.hpp"

namespace warpglass {
namespace {

QStringList codeFilters(bool ptxFirst) {
    return {StepPage::tr("CUDA and PTX (%1)").arg(ptxFirst ? "*.ptx *.cu" : "*.cu *.ptx"),
            StepPage::tr("All files (*)")};
}

}  // namespace

Result<void> StepPage::openFile(const QString& path) {
    const QString absolute = QFileInfo(path).absoluteFilePath();
    auto source = readSource(absolute.toStdString());
    if (!source) return fail(source.error());
    if (std::ssize(source->text) > mostEditedBytes)
        return fail(tr("%1 is larger than the 4 MiB that the editor holds.").arg(path).toStdString(),
                    tr("Run it with \"warpglass trace\".").toStdString());
    const bool hasMain =
        QString::fromStdString(source->text).contains(QRegularExpression(R"(\bint\s+main\s*\()"));
    apply({{"at", "finding"}}, {.code = {.files = {std::move(*source)}}, .isOnDisk = true},
          QJsonObject{{"path", absolute}});
    if (hasMain)
        code_->notice().say(tr("This page steps a kernel without main(). Program runs it all."),
                            Notice::Tone::Plain,
                            {{tr("Open there"),
                              [this, absolute] {
                                  emit openRequested("program", {{"path", absolute}});
                              }},
                             {tr("OK"), {}}});
    return {};
}

void StepPage::resume(const QJsonObject& saved) {
    for (const Draft::Entry& draft : Draft::closedDrafts()) {
        if (!draft.crashed) continue;
        restoreDocument(draft.state);
        code_->notice().say(tr("Warpglass did not close properly. Your unsaved text is back."));
        return;
    }
    if (!saved.isEmpty()) restoreDocument(saved);
}

/// Unlike a scene, the page's own saved state may name a file.
void StepPage::restoreDocument(const QJsonObject& saved) {
    stepping::Setup setup = stepping::readSetup(saved, {});
    if (setup.code.files.empty()) return;
    QJsonObject origin = saved["document"].toObject();
    if (const std::string path = origin["path"].toString().toStdString(); !path.empty()) {
        const auto onDisk = readSource(path);
        setup.isOnDisk = true;
        setup.code.files.front().path = path;
        setup.setText(onDisk && !origin.contains("draft") ? onDisk->text : setup.source().text);
        if (!onDisk && !origin.contains("draft")) origin["draft"] = "";
    }
    apply(saved, std::move(setup), origin);
}

void StepPage::save(bool askForName) {
    const auto saveAs = [this](const QString& path) {
        if (const auto saved = document_->saveAs(path); !saved)
            code_->notice().say(QString::fromStdString(saved.error().text()), Notice::Tone::Bad,
                                {{tr("OK"), {}}});
    };
    if (!askForName && !document_->path().isEmpty()) return saveAs(document_->path());
    askWhereToSave(*this,
                   {tr("Save the code"), codeFilters(setup_.isPtx()),
                    document_->path().isEmpty() ? document_->name() : document_->path()},
                   saveAs);
}

void StepPage::fillFileMenu() {
    QMenu* menu = file_->menu();
    menu->clear();
    qDeleteAll(menu->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    for (const stepping::Example& example : stepping::examples()) {
        QAction* action =
            menu->addAction(QCoreApplication::translate("Examples", example.title), this, [this, example] {
                setState({{"example", example.id}});
            });
        action->setCheckable(true);
        action->setChecked(document_->example() == example.id);
    }
    QAction* firstExample = menu->actions().front();
    auto* files = new QMenu(tr("My files"), menu);
    menu->insertMenu(firstExample, files);
    menu->insertSeparator(firstExample);
    files->addAction(tr("Open…"), this, [this] {
        askWhatToOpen(*this, {tr("Open"), codeFilters(false), QFileInfo(document_->path()).path()},
                      [this](const QString& path) {
                          if (const auto opened = openFile(path); !opened)
                              code_->notice().say(QString::fromStdString(opened.error().text()),
                                                  Notice::Tone::Bad);
                      });
    });
    files->addActions(fileActions_);
    files->addSeparator();
    for (const Draft::Entry& draft : Draft::closedDrafts()) {
        const QString name = draft.state["source"]["name"].toString().replace('&', "&&");
        files->addAction(tr("Unsaved %1, %2").arg(name, QLocale().toString(draft.time, QLocale::ShortFormat)),
                         this, [this, draft] { restoreDocument(draft.state); });
    }
}

void StepPage::showFileName() {
    const QString name = file_->fontMetrics().elidedText(document_->name(), Qt::ElideMiddle, theme().px(150));
    file_->setText(QString(name).replace('&', "&&") + (document_->isUnsaved() ? " • ▾" : " ▾"));
    file_->setAccessibleDescription(document_->isUnsaved() ? tr("Not saved") : QString());
}

}  // namespace warpglass
