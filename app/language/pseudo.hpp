// A made-up language, in which what is not translated, or has no room to grow, is plain to see.
#pragma once

#include <QString>
#include <memory>

class QTranslator;

namespace warpglass {

inline constexpr const char* pseudoLanguage = "pseudo";
/// Qt Linguist's context for all that goes through core/base/say.hpp.
inline constexpr const char* sentenceContext = "Sentences";

/// "Step %1" becomes "«Stéép %1»". Placeholders, markup, mnemonics and names from code stay as they are.
QString pseudoText(const QString& english);

/// The same for a lesson, a list of chapters or a glossary. Its structure, code and links stay intact.
QString pseudoMarkdown(const QString& english);

std::unique_ptr<QTranslator> makePseudoTranslator();

}  // namespace warpglass
