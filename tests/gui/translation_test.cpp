// A real translation, from the sources through lupdate and lrelease to the window.
#include <QDialogButtonBox>
#include <QDir>
#include <QFile>
#include <QProcess>
#include <QPushButton>
#include <QRawFont>
#include <QTemporaryDir>

#include "app/course/course_reader.hpp"
#include "app/language/language.hpp"
#include "app/language/pseudo.hpp"
#include "core/base/say.hpp"
#include "core/launch/counted.hpp"
#include "tests/gui/linguist.hpp"
#include "tests/gui/window_fixture.hpp"
#include "tests/support/run_warpglass.hpp"
#include "widgets/theme/theme.hpp"

namespace warpglass::test {
namespace {

QString intoPolish(const QString& english, int form) {
    if (english == "{} blocks") return QStringList{"{} blok", "{} bloki", "{} bloków"}.value(form);
    return english == "Launch" ? "Uruchomienie" : "";
}

QString cancelText() {
    const QDialogButtonBox box(QDialogButtonBox::Cancel);
    return box.button(QDialogButtonBox::Cancel)->text();
}

TEST(Translating, TheFirstLanguageThatIsThereSpeaksWithItsPluralsAndQtsButtons) {
    const QTemporaryDir folder;
    compileTranslation(folder.path(), "pl", intoPolish);
    {
        const Translation language({"fi-FI", "pl-PL"}, {folder.path()});
        EXPECT_EQ(counted(1, Noun::Block), "1 blok");
        EXPECT_EQ(counted(22, Noun::Block), "22 bloki");
        EXPECT_EQ(counted(25, Noun::Block), "25 bloków");
        EXPECT_EQ(counted(5'000'000'002, Noun::Block), "5,000,000,002 bloki");
        EXPECT_EQ(counted(1, Noun::Warp), "1 warp");
        EXPECT_EQ(capitalised("ścieżka"), "Ścieżka");
        EXPECT_EQ(cancelText(), "Anuluj");
    }
    const Translation withoutTranslation({"de-DE"}, {folder.path()});
    EXPECT_EQ(counted(22, Noun::Block), "22 blocks");
    EXPECT_EQ(cancelText(), "Cancel");
}

TEST(Translating, AnInstalledCopyDrawsInTheLanguageAndPrintsInEnglish) {
    const QTemporaryDir prefix;
    const QString program = prefix.filePath("bin/warpglass"),
                  texts = prefix.filePath("share/warpglass/translations");
    ASSERT_TRUE(QDir().mkpath(prefix.filePath("bin")) && QDir().mkpath(texts));
    ASSERT_TRUE(QFile::copy(QString::fromStdString(warpglassPath()), program));
    compileTranslation(texts, "pl", [](const QString& english, int) { return pseudoText(english); });
    const auto run = [&](const QString& language, const QStringList& arguments) {
        QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
        variables.insert("LANG", "C.UTF-8");
        variables.remove("LC_ALL");
        variables.insert("LANGUAGE", language);
        QProcess process;
        process.setProcessEnvironment(variables);
        process.start(program, arguments);
        process.waitForFinished(120'000);
        return QString(process.readAllStandardOutput());
    };
    const auto picture = [&](const QString& language) {
        run(language, {"render", "--lesson", "launch-limits", "--out", prefix.filePath("page.svg")});
        QFile file(prefix.filePath("page.svg"));
        return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
    };
    EXPECT_THAT(picture("pl"), testing::HasSubstr(pseudoText("Measure").toStdString()));
    EXPECT_THAT(picture("en:pl"), testing::HasSubstr(">Measure<"));
    EXPECT_THAT(run("pl", {"map", "--grid", "1", "--block", "2000", "--json"}).toStdString(),
                testing::HasSubstr("blockDim.x is 2000, which is 976 over the limit of 1024."));
}

TEST(Translating, ThePseudoLocaleKeepsWhatProgramsRead) {
    EXPECT_EQ(pseudoText("Step %1 of {1:.2f}"), "«Stéép %1 óóf {1:.2f}»");
    EXPECT_EQ(pseudoText("&Open <b>cudaFree</b>"), "«&Oópéén <b>cudaFree</b>»");
    EXPECT_EQ(pseudoText("Ctrl+Shift+A"), "Ctrl+Shift+A");
    EXPECT_EQ(pseudoText("Code (*.cu)"), "Cóódéé (*.cu)");
    EXPECT_EQ(pseudoMarkdown("- [Go](show:far) `in`\n- first-kernel\n```\nint a;\n```"),
              "- «[Góó](show:far) `in`»\n- first-kernel\n```\nint a;\n```");
}

TEST(Translating, ThePseudoLocaleIsAboutAThirdLongerAndInTheBundledFonts) {
    const auto lengthIn = [](const QStringList& languages) {
        const course::Course whole = course::readCourse({}, languages).value();
        double length = 0;
        for (const course::Lesson& lesson : whole.lessons)
            length += static_cast<double>(lesson.summary.size());
        return length;
    };
    EXPECT_NEAR(lengthIn({pseudoLanguage}) / lengthIn({}), 1.3, 0.05);
    applyTheme(makeTheme(ThemeMode::Light));
    for (const TextRole role : {TextRole::Body, TextRole::Heading, TextRole::Code})
        for (const QChar letter : pseudoText("a e i o u y A E I O U Y"))
            EXPECT_TRUE(QRawFont::fromFont(theme().font(role)).supportsCharacter(letter))
                << QString(letter).toStdString();
}

}  // namespace
}  // namespace warpglass::test
