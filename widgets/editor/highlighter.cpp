#include "widgets/editor/highlighter.hpp"

#include <QRegularExpression>
#include <QSet>

#include "widgets/theme/theme.hpp"

namespace warpglass {
namespace {

constexpr int insideComment = 1;

QSet<QString> wordSet(const char* words) {
    const QStringList list = QString(words).split(' ');
    return {list.begin(), list.end()};
}

QColor cudaColour(const QString& word, const Theme& theme) {
    static const QSet<QString> keywords = wordSet(
        "alignas asm break case class const constexpr continue default delete do else enum explicit extern "
        "for "
        "goto if inline namespace new operator private public return sizeof static static_cast "
        "reinterpret_cast "
        "struct switch template this typedef typename union using volatile while");
    static const QSet<QString> literals = wordSet("true false nullptr NULL");
    static const QRegularExpression type(
        "^(auto|bool|void|signed|unsigned|dim3|size_t|half2?|u?int\\d+_t|cuda\\w+_t|"
        "(u?(char|short|int|long|longlong)|float|double)[1-4]?)$");
    if (word == "blockIdx" || word == "gridDim") return theme.gridInk;
    if (word == "threadIdx" || word == "blockDim") return theme.blockInk;
    if (keywords.contains(word) || word.startsWith("__") || word.startsWith('#')) return theme.keyword;
    if (literals.contains(word)) return theme.literal;
    return type.match(word).hasMatch() ? theme.type : QColor();
}

QColor ptxColour(const QString& word, bool firstOnLine, const Theme& theme) {
    if (word.startsWith("%ctaid") || word.startsWith("%nctaid")) return theme.gridInk;
    if (word.startsWith("%tid") || word.startsWith("%ntid")) return theme.blockInk;
    if (word.startsWith('%')) return theme.type;
    return firstOnLine && !word.startsWith('$') ? theme.keyword : QColor();
}

}  // namespace

Highlighter::Highlighter(QTextDocument* document, Language language)
    : QSyntaxHighlighter(document), language_(language) {
    connect(ThemeEvents::instance(), &ThemeEvents::changed, this, &QSyntaxHighlighter::rehighlight);
}

void Highlighter::highlightBlock(const QString& text) {
    setCurrentBlockState(0);
    int at = previousBlockState() == insideComment ? blockComment(text, 0, 0) : 0;
    while (at < text.size()) {
        const QStringView rest = QStringView(text).mid(at);
        if (rest.startsWith(u"//")) return setFormat(at, static_cast<int>(rest.size()), theme().comment);
        if (rest.startsWith(u"/*"))
            at = blockComment(text, at, at + 2);
        else if (rest[0] == '"' || rest[0] == '\'')
            at = quoted(text, at);
        else
            at = word(text, at);
    }
}

int Highlighter::blockComment(const QString& text, int start, int searchFrom) {
    const qsizetype close = text.indexOf("*/", searchFrom);
    setCurrentBlockState(close < 0 ? insideComment : 0);
    const auto end = static_cast<int>(close < 0 ? text.size() : close + 2);
    setFormat(start, end - start, theme().comment);
    return end;
}

int Highlighter::quoted(const QString& text, int start) {
    int end = start + 1;
    while (end < text.size() && text[end] != text[start]) end += text[end] == '\\' ? 2 : 1;
    setFormat(start, end + 1 - start, theme().literal);
    return end + 1;
}

int Highlighter::word(const QString& text, int start) {
    const bool number = text[start].isDigit(), ptx = language_ == Language::Ptx;
    const QStringView joiners = ptx ? u"_.%$" : number ? u"_.'" : u"_#";
    int end = start;
    while (end < text.size() && (text[end].isLetterOrNumber() || joiners.contains(text[end]))) ++end;
    if (end == start) return start + 1;
    const QString token = text.mid(start, end - start);
    const QColor colour = number ? theme().literal
                          : ptx ? ptxColour(token, QStringView(text).left(start).trimmed().isEmpty(), theme())
                                : cudaColour(token, theme());
    if (colour.isValid()) setFormat(start, end - start, colour);
    return end;
}

}  // namespace warpglass
