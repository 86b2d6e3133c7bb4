#pragma once

#include <QStringList>

class QWidget;

namespace warpglass::test {

/// Under the pseudo-locale: a line for each text of `widget` that has an English word in it. It reads what is
/// painted, and the tooltips and accessible names.
///
/// Every vowel of a translated word has an accent, so a word with a plain one was not translated. That is
/// right only for what no language changes: code (all that is set in the code font, and identifiers and
/// acronyms by their shape), names of files, keys and devices, and the words of `quoted`: the code and the
/// compiler's messages that the page is about.
QStringList untranslatedTexts(QWidget& widget, const QString& quoted);

}  // namespace warpglass::test
