// Links that the window makes, and links that anyone may send.
#include <QClipboard>
#include <QDialog>
#include <QJsonDocument>
#include <QLineEdit>
#include <QRandomGenerator>

#include "app/pages/course/lesson_panel.hpp"
#include "tests/gui/whole_window_fixture.hpp"

namespace warpglass::test {
namespace {

class Links : public WholeWindowFixture {
protected:
    /// The first link that the dialog offers, as it is on the clipboard.
    QString copyLink(const QString& site = {}) {
        menus->copyLink();
        EXPECT_TRUE(QTest::qWaitFor([this] { return window().findChild<QDialog*>("link") != nullptr; }));
        const std::unique_ptr<QDialog> dialog(window().findChild<QDialog*>("link"));
        if (!site.isEmpty()) {
            dialog->findChild<QLineEdit*>()->clear();
            QTest::keyClicks(dialog->findChild<QLineEdit*>(), site);
        }
        return QGuiApplication::clipboard()->text();
    }

    Result<void> follow(const QString& address) {
        return parseLink(address)
            .and_then([this](const LinkTarget& link) { return menus->follow(link); })
            .and_then([this] { return waitForPicture(window()); });
    }

    std::string refusalOf(const QString& fragment) {
        const Result<void> followed = follow("https://school.example/#" + fragment);
        return followed ? "It was followed." : followed.error().text();
    }
};

TEST_F(Links, ALessonComesBackAtItsStepAndTheSiteIsRemembered) {
    ASSERT_TRUE(follow("https://school.example/#lesson=global-index&step=2"));
    EXPECT_EQ(qobject_cast<course::LessonPanel*>(window().sidePanel())->stop().step, 1);
    EXPECT_EQ(copyLink("https://school.example/cuda/#old"),
              "https://school.example/cuda/#lesson=global-index&step=2");
    start("course");
    ASSERT_TRUE(follow("http://localhost/#deck=week-2"));
    EXPECT_EQ(copyLink(), "https://school.example/cuda/#deck=week-2");
}

TEST_F(Links, ASceneComesBackWithItsFactsAndAnExampleGoesByName) {
    showScene({{"page", "step"}, {"example", "reverse"}, {"step", 5}, {"order", "descending"}});
    const QJsonObject facts = page().facts();
    const QString ofExample = copyLink();
    EXPECT_LT(ofExample.size(), 1000);
    QJsonObject own = window().currentScene();
    own.remove("example");
    showScene(own);
    const QString ofOwnCode = copyLink();
    EXPECT_TRUE(std::get<DocumentLink>(*parseLink(ofOwnCode)).bytes.contains(".entry"));

    for (const QString& link : {ofExample, ofOwnCode}) {
        start("course");
        ASSERT_TRUE(follow(link));
        EXPECT_EQ(QJsonDocument(page().facts()).toJson().toStdString(),
                  QJsonDocument(facts).toJson().toStdString());
    }
}

TEST_F(Links, ABadOneNamesItsFaultAndLeadsToNoFile) {
    using testing::HasSubstr;
    const QString deck = scratch.write("private.warpdeck", R"({"format": 1, "slides": []})").c_str();
    const QString scene = *fragmentOf(DocumentLink{.bytes = R"({"format": 1, "page": "launch"})"});
    EXPECT_THAT(refusalOf("deck=" + deck), HasSubstr("is not a name"));
    EXPECT_THAT(refusalOf("file=" + deck), HasSubstr("only a browser fetches"));
    EXPECT_THAT(refusalOf("lesson=nothing"), HasSubstr("nothing"));
    EXPECT_THAT(refusalOf("lesson=waves&step=-1"), HasSubstr("no number from 1 on"));
    EXPECT_THAT(refusalOf("page=program"), HasSubstr("names no lesson"));
    EXPECT_THAT(refusalOf(scene.chopped(4)), HasSubstr("cut short"));
    EXPECT_THAT(refusalOf(*fragmentOf(DocumentLink{.bytes = R"({"format": 9})"})),
                HasSubstr("newer Warpglass"));
    EXPECT_THAT(refusalOf("scene=" + QString(mostLinkCharacters, 'A')), HasSubstr("the limit is"));
    EXPECT_THAT(refusalOf(*fragmentOf(DocumentLink{.bytes = QByteArray(65 << 20, ' ')})),
                HasSubstr("damaged"));
}

TEST(LinkFormat, AnyBytesComeBackAndNoDamageGivesOthers) {
    QRandomGenerator random(1);
    for (int round = 0; round < 300; ++round) {
        QByteArray bytes(1 + random.bounded(200), 0);
        for (char& byte : bytes) byte = static_cast<char>(random.bounded(256));
        QString link =
            "https://school.example/#" + *fragmentOf(DocumentLink{DocumentLink::Kind::Deck, bytes});
        ASSERT_EQ(std::get<DocumentLink>(*parseLink(link)).bytes, bytes);
        link[random.bounded(link.size())] = QChar(random.bounded(32, 127));
        if (const Result<LinkTarget> damaged = parseLink(link)) {
            ASSERT_EQ(std::get<DocumentLink>(*damaged).bytes, bytes);
        }
    }
}

}  // namespace
}  // namespace warpglass::test
