// How the window makes links, and follows them.
#include <QJsonDocument>

#include "app/menus/link_dialog.hpp"
#include "app/menus/menus.hpp"
#include "app/pages/course/course_page.hpp"
#include "app/pages/course/lesson_panel.hpp"
#include "app/scene/scene_file.hpp"
#include "app/window/main_window.hpp"

namespace warpglass::menus {
namespace {

Result<QString> fragmentHolding(DocumentLink::Kind kind, const QJsonObject& document) {
    return fragmentOf(DocumentLink{kind, QJsonDocument(document).toJson(QJsonDocument::Compact)});
}

/// Every Warpglass has the examples, so a name does for the code and its PTX.
QJsonObject namingItsExample(QJsonObject scene, const QJsonObject& pageState) {
    if (const QString example = pageState["example"].toString();
        !example.isEmpty() && scene.contains("source")) {
        scene.remove("source");
        scene["example"] = example;
    }
    return scene;
}

}  // namespace

void Menus::copyLink() {
    std::vector<Deferred<LinkChoice>> targets;
    if (decks_.isVisible() && !decks_.deck().slides.empty())
        targets.emplace_back([origin = decks_.origin(), deck = decks_.deck()]() -> LinkChoice {
            const bool isBuiltIn = !origin.isEmpty() && !presenting::isDeckFile(origin);
            return {tr("The deck"), isBuiltIn ? fragmentOf(BuiltInDeckLink{origin})
                                              : fragmentHolding(DocumentLink::Kind::Deck, deckValue(deck))};
        });
    if (const auto* panel = qobject_cast<course::LessonPanel*>(window_.sidePanel());
        panel != nullptr && panel->lesson().isBuiltIn)
        targets.push_back(alreadyDone(LinkChoice{
            tr("This step of the lesson"), fragmentOf(LessonLink{panel->lesson().id, panel->stop().step})}));
    targets.emplace_back([scene = window_.prepareScene(), state = window_.currentPage()->state()] {
        return LinkChoice{tr("The page as it is"),
                          fragmentHolding(DocumentLink::Kind::Scene, namingItsExample(scene(), state))};
    });
    const auto gather = [targets] {
        std::vector<LinkChoice> choices;
        choices.reserve(targets.size());
        for (const Deferred<LinkChoice>& target : targets) choices.push_back(target());
        return choices;
    };
    window_.inBackground<std::vector<LinkChoice>>(
        tr("Making the link…"), gather, this, [this](const std::vector<LinkChoice>& choices) {
            QWidget& parent = decks_.isVisible() ? static_cast<QWidget&>(decks_) : window_;
            (new LinkDialog(parent, choices, site_.address, window_.settings()))->open();
        });
}

Result<void> Menus::follow(const LinkTarget& link) {
    presenter().stop();
    decks_.hide();
    if (const auto* lesson = std::get_if<LessonLink>(&link))
        return course::CoursePage::openIn(window_).and_then(
            [&](course::CoursePage* page) { return page->openLessonAt(lesson->id, lesson->step); });
    if (const auto* deck = std::get_if<BuiltInDeckLink>(&link)) return openDeck(deck->name).map([](Page*) {});
    if (const auto* file = std::get_if<SiteFileLink>(&link)) {
        if (!site_.fetch)
            return fail(
                tr("This link names a file on a site, and only a browser fetches those.").toStdString(),
                tr("Download %1 from there, and open it here.").arg(file->address.left(200)).toStdString());
        site_.fetch(file->address);
        return {};
    }
    const auto& document = std::get<DocumentLink>(link);
    if (document.kind == DocumentLink::Kind::Deck)
        return presenting::parseDeck(document.bytes, tr("The link"))
            .and_then([this](const presenting::Deck& deck) { return showDeck(deck, {}).map([](Page*) {}); });
    return parseScene(document.bytes, tr("The link")).and_then([this](const QJsonObject& scene) {
        return window_.openScene(scene).map([this](Page*) { window_.showSidePanel(nullptr); });
    });
}

void Menus::followOrComplain(const QString& address) {
    const Result<void> followed =
        parseLink(address).and_then([this](const LinkTarget& link) { return follow(link); });
    if (!followed) window_.showError(tr("Open"), followed.error());
}

}  // namespace warpglass::menus
