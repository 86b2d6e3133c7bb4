#pragma once

#include <QSyntaxHighlighter>

namespace warpglass {

enum class Language { Cuda, Ptx };

/// Colours keywords, types, literals and comments, and gives blockIdx and threadIdx the colours of the Launch
/// page.
class Highlighter : public QSyntaxHighlighter {
public:
    Highlighter(QTextDocument* document, Language language);

protected:
    void highlightBlock(const QString& text) override;

private:
    /// Each colours the token at `start`, and returns where it ends.
    int blockComment(const QString& text, int start, int searchFrom);
    int quoted(const QString& text, int start);
    int word(const QString& text, int start);

    Language language_;
};

}  // namespace warpglass
