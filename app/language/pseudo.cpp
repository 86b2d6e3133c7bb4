#include "app/language/pseudo.hpp"

#include <QRegularExpression>
#include <QStringList>
#include <QTranslator>

namespace warpglass {
namespace {

/// Every vowel gets an accent, and each group of them grows by one: English becomes about 30% longer.
QString pseudoWord(const QString& word) {
    static const QString plain = "aeiouyAEIOUY", accented = "áéíóúýÁÉÍÓÚÝ";
    QString changed;
    bool followsVowel = false;
    for (const QChar letter : word) {
        const qsizetype vowel = plain.indexOf(letter);
        changed += vowel < 0 ? letter : accented[vowel];
        if (vowel >= 0 && !followsVowel) changed += accented[vowel].toLower();
        followsVowel = vowel >= 0;
    }
    return changed;
}

QString pseudoWords(const QString& text) {
    static const QRegularExpression keptOrWord(
        R"(`[^`]*`|\]\([^)]*\)|\{\d*(?::[^}]*)?\}|%L?(?:\d+|n))"      // Code, link targets and placeholders.
        R"(|</?[a-z][^<>]*>|&\w+;|\*?\.[a-z]\w*|--[a-z-]+)"           // Markup, endings and flags.
        R"(|(?:Ctrl|Alt|Shift)\+[\w+]+|\w*(?:_|\w[A-Z]|[a-z]\d)\w*)"  // Keys, identifiers and acronyms.
        R"(|([A-Za-z]+))");
    QString changed;
    qsizetype copied = 0;
    for (const auto& match : keptOrWord.globalMatch(text)) {
        if (match.capturedLength(1) == 0) continue;
        changed += text.mid(copied, match.capturedStart() - copied);
        QString word = pseudoWord(match.captured());
        // A mnemonic must stay a key.
        if (changed.endsWith('&')) word[0] = match.captured()[0];
        changed += word;
        copied = match.capturedEnd();
    }
    return changed + text.mid(copied);
}

class PseudoTranslator final : public QTranslator {
public:
    bool isEmpty() const override { return false; }

    QString translate(const char* context, const char* english, const char* /*note*/,
                      int /*n*/) const override {
        // Qt reads these back: the names of keys, and which way text runs.
        if (qstrcmp(context, "QShortcut") == 0 || qstrcmp(english, "QT_LAYOUT_DIRECTION") == 0) return {};
        return pseudoText(QString::fromUtf8(english));
    }
};

}  // namespace

QString pseudoText(const QString& english) {
    const QString changed = pseudoWords(english);
    // A list of file filters ends where it did, or the dialog could not read it.
    if (changed == english || english.contains("(*")) return changed;
    return "«" + changed + "»";
}

QString pseudoMarkdown(const QString& english) {
    static const QRegularExpression markAndWords(R"(^(\s*(?:#+|[-*+]|\d+\.)\s+|)(.*?)\s*$)"),
        lessonId(R"(^[a-z][a-z0-9-]*$)");
    QStringList lines = english.split('\n');
    bool inCode = false;
    for (QString& line : lines) {
        const bool isFence = line.trimmed().startsWith("```");
        inCode = inCode != isFence;
        const auto parts = markAndWords.match(line);
        const QString mark = parts.captured(1), words = parts.captured(2);
        if (inCode || isFence || (mark.startsWith('-') && lessonId.match(words).hasMatch())) continue;
        // A glossary's headings are what links name, and a table's rows must keep their edges.
        line =
            mark + (mark.startsWith("## ") || words.startsWith('|') ? pseudoWords(words) : pseudoText(words));
    }
    return lines.join('\n');
}

std::unique_ptr<QTranslator> makePseudoTranslator() {
    return std::make_unique<PseudoTranslator>();
}

}  // namespace warpglass
