#include "app/menus/link_dialog.hpp"

#include <QClipboard>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLineEdit>
#include <QSettings>

#include "app/scene/link.hpp"
#include "widgets/common/controls.hpp"

namespace warpglass::menus {
namespace {

constexpr const char* siteKey = "site";
/// Where the README's command serves it.
constexpr const char* siteOnThisComputer = "http://localhost:8000/";
constexpr qsizetype charactersThatChatsKeep = 2000;

QStringList titlesOf(const std::vector<LinkChoice>& choices) {
    QStringList titles;
    for (const LinkChoice& choice : choices) titles << choice.title;
    return titles;
}

}  // namespace

LinkDialog::LinkDialog(QWidget& parent, std::vector<LinkChoice> choices, const QString& site,
                       QSettings* settings)
    : QDialog(&parent),
      choices_(std::move(choices)),
      chosen_(new SegmentedButtons(titlesOf(choices_), ButtonLook::Compact)),
      site_(new QLineEdit(site)),
      link_(new QLineEdit),
      status_(new Label({}, TextRole::Body)) {
    setWindowTitle(tr("Copy link"));
    setObjectName("link");
    setAttribute(Qt::WA_DeleteOnClose);
    auto* form = new QFormLayout(this);
    const auto addRow = [form](const QString& name, QWidget* field, bool isShown) {
        field->setAccessibleName(name);
        form->addRow(name, field);
        form->setRowVisible(field, isShown);
    };
    addRow(tr("It opens"), chosen_, choices_.size() > 1);
    addRow(tr("Your Warpglass site"), site_, site.isEmpty());
    addRow(tr("Link"), link_, true);
    form->addRow(status_);
    QPushButton* done = makeButton(tr("Done"), ButtonLook::Primary);
    form->addRow(QString(), done);
    for (QPushButton* button : findChildren<QPushButton*>()) button->setAutoDefault(button == done);
    done->setDefault(true);
    done->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    link_->setReadOnly(true);
    link_->setMaxLength(2 * mostLinkCharacters);
    link_->setMinimumWidth(theme().px(440));
    status_->setWordWrap(true);
    status_->setMinimumHeight(3 * status_->fontMetrics().lineSpacing());
    if (site.isEmpty())
        site_->setText(settings != nullptr ? settings->value(siteKey, siteOnThisComputer).toString()
                                           : siteOnThisComputer);

    connect(done, &QPushButton::clicked, this, &QDialog::accept);
    connect(chosen_, &SegmentedButtons::chosen, this, &LinkDialog::copy);
    connect(site_, &QLineEdit::textEdited, this, [this, settings](const QString& text) {
        if (settings != nullptr) settings->setValue(siteKey, text);
        copy();
    });
    chosen_->setCurrent(0);
    copy();
}

void LinkDialog::copy() {
    const auto refuse = [this](const QString& cause) {
        link_->clear();
        status_->setColour(&Theme::bad);
        status_->setText(cause);
    };
    const Result<QString>& fragment = choices_[chosen_->current()].fragment;
    if (!fragment) return refuse(QString::fromStdString(fragment.error().text()));
    const QString site = site_->text().trimmed().section('#', 0, 0), link = site + '#' + *fragment;
    if (!looksLikeLink(link)) return refuse(tr("The site's address has to start with https:// or http://."));
    link_->setText(link);
    link_->setCursorPosition(0);
    QGuiApplication::clipboard()->setText(link);
    QStringList sentences{tr("The link is on the clipboard.")};
    if (!site_->isHidden() && site == siteOnThisComputer)
        sentences << tr("For others to open it in a browser, enter where you host Warpglass.");
    if (link.size() > charactersThatChatsKeep)
        sentences << tr("It has %1 characters, and some chat programs cut so long a link.").arg(link.size());
    status_->setColour(&Theme::text);
    status_->setText(sentences.join(' '));
}

}  // namespace warpglass::menus
