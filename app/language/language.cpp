#include "app/language/language.hpp"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>
#include <algorithm>

#include "app/language/pseudo.hpp"
#include "core/base/say.hpp"

namespace warpglass {
namespace {

/// Lets core, which knows no Qt, use Qt's translators.
class SentenceTranslator final : public Translator {
public:
    std::string translate(std::string_view english, std::optional<std::uint64_t> count) const override {
        // Plural rules look only at the last digits, and at whether the number is small.
        constexpr std::uint64_t million = 1'000'000;
        const int n = count ? static_cast<int>(*count < million ? *count : million + *count % million) : -1;
        return QCoreApplication::translate(sentenceContext, std::string(english).c_str(), nullptr, n)
            .toStdString();
    }

    std::string capitalise(std::string_view text) const override {
        const QString whole = QString::fromUtf8(text.data(), std::ssize(text));
        return (QLocale().toUpper(whole.left(1)) + whole.mid(1)).toStdString();
    }
};

}  // namespace

QStringList userLanguages() {
    if (qEnvironmentVariable("LANGUAGE").section(':', 0, 0) == pseudoLanguage) return {pseudoLanguage};
    QStringList languages;
    for (const QString& language : QLocale().uiLanguages()) {
        languages << language;
        if (language.section('-', 0, 0) == "en") break;
    }
    return languages;
}

QStringList translationFolders() {
    const QString program = QCoreApplication::applicationDirPath();
    return {program + "/translations", program + "/../share/warpglass/translations"};
}

Translation::Translation(const QStringList& languages, const QStringList& folders) {
    if (languages.contains(pseudoLanguage)) translators_.push_back(makePseudoTranslator());
    for (QString language : languages) {
        language.replace('-', '_');
        if (!translators_.empty() || !load("warpglass_" + language, folders)) continue;
        // Qt's own buttons and dialogs.
        load("qtbase_" + language, folders + QStringList{QLibraryInfo::path(QLibraryInfo::TranslationsPath)});
    }
    for (const auto& translator : translators_) QCoreApplication::installTranslator(translator.get());
    static const SentenceTranslator sentences;
    if (!translators_.empty()) setTranslator(&sentences);
}

Translation::~Translation() {
    setTranslator(nullptr);
}

bool Translation::load(const QString& name, const QStringList& folders) {
    auto translator = std::make_unique<QTranslator>();
    const bool isFound =
        std::ranges::any_of(folders, [&](const QString& folder) { return translator->load(name, folder); });
    if (isFound) translators_.push_back(std::move(translator));
    return isFound;
}

}  // namespace warpglass
