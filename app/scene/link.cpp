#include "app/scene/link.hpp"

#include <QCoreApplication>
#include <QRegularExpression>
#include <QUrl>
#include <QUrlQuery>

#include "app/scene/packed_bytes.hpp"
#include "app/scene/scene_file.hpp"

namespace warpglass {
namespace {

struct LinkText {
    Q_DECLARE_TR_FUNCTIONS(LinkText)
};

tl::unexpected<Error> refuseLink(const QString& cause, const QString& fix = {}) {
    return fail(cause.toStdString(), fix.toStdString());
}

QString keyOf(DocumentLink::Kind kind) {
    return kind == DocumentLink::Kind::Scene ? "scene" : "slides";
}

QString escapedForLink(const QString& text) {
    return QUrl::toPercentEncoding(text, "/");
}

struct FragmentWriter {
    QString operator()(const LessonLink& link) const {
        return "lesson=" + escapedForLink(link.id) +
               (link.step ? "&step=" + QString::number(*link.step + 1) : "");
    }
    QString operator()(const BuiltInDeckLink& link) const { return "deck=" + escapedForLink(link.name); }
    QString operator()(const SiteFileLink& link) const { return "file=" + escapedForLink(link.address); }
    QString operator()(const DocumentLink& link) const {
        // Base64 in the letters that an address may hold.
        return keyOf(link.kind) + '=' +
               packBytes(link.bytes.toStdString(), 9).replace('+', '-').replace('/', '_').remove('=');
    }
};

Result<LinkTarget> readLessonLink(const QString& id, const QString& step) {
    if (step.isEmpty()) return LessonLink{id};
    if (step.toUInt() == 0)
        return refuseLink(
            LinkText::tr("The link's step, \"%1\", is no number from 1 on.").arg(step.left(20)));
    return LessonLink{id, step.toUInt() - 1};
}

Result<LinkTarget> readDocumentLink(DocumentLink::Kind kind, QString packed) {
    const auto bytes = unpackBytes(packed.replace('-', '+').replace('_', '/'), maxSceneBytes);
    if (!bytes)
        return refuseLink(
            LinkText::tr("The link is damaged, or was cut short."),
            LinkText::tr("Some chat and mail programs cut long links. Ask for it again, or for a file."));
    return DocumentLink{kind, QByteArray::fromStdString(*bytes)};
}

}  // namespace

Result<QString> fragmentOf(const LinkTarget& link) {
    QString fragment = std::visit(FragmentWriter(), link);
    if (fragment.size() <= mostLinkCharacters) return fragment;
    return refuseLink(LinkText::tr("The link would have %1 characters, and the limit is %2.")
                          .arg(fragment.size())
                          .arg(mostLinkCharacters),
                      LinkText::tr("Save a file, put it on the site, and link to it with #file=NAME."));
}

bool looksLikeLink(const QString& text) {
    return (text.startsWith("http://") || text.startsWith("https://")) && text.contains('#');
}

Result<LinkTarget> parseLink(const QString& address) {
    const QString fragment = address.section('#', 1);
    if (fragment.size() > mostLinkCharacters)
        return refuseLink(LinkText::tr("The link has %1 characters, and the limit is %2.")
                              .arg(fragment.size())
                              .arg(mostLinkCharacters));
    const QUrlQuery keys(fragment);
    const auto valueOf = [&keys](const QString& key) { return keys.queryItemValue(key, QUrl::FullyDecoded); };
    // A name is shown in messages, and must not lead to a file.
    for (const char* key : {"lesson", "deck"})
        if (keys.hasQueryItem(key) && !valueOf(key).contains(QRegularExpression(R"(\A[\w-]{1,80}\z)")))
            return refuseLink(LinkText::tr("The link's \"%1\" is not a name.").arg(key));
    if (keys.hasQueryItem("lesson")) return readLessonLink(valueOf("lesson"), valueOf("step"));
    if (keys.hasQueryItem("deck")) return BuiltInDeckLink{valueOf("deck")};
    if (keys.hasQueryItem("file")) return SiteFileLink{valueOf("file")};
    for (const auto kind : {DocumentLink::Kind::Scene, DocumentLink::Kind::Deck})
        if (keys.hasQueryItem(keyOf(kind))) return readDocumentLink(kind, valueOf(keyOf(kind)));
    return refuseLink(LinkText::tr("The link names no lesson, deck, scene or file."),
                      LinkText::tr("It may be from a newer Warpglass."));
}

}  // namespace warpglass
