// An address that leads to a lesson, a deck or a scene: a site's, and after "#" what to show. That part never
// reaches the site's server. docs/browser.md has the format.
#pragma once

#include <QJsonObject>
#include <optional>
#include <variant>

#include "core/base/result.hpp"

namespace warpglass {

struct LessonLink {
    QString id;
    std::optional<std::size_t> step;  ///< From 0. Without it, the lesson opens where it was left.
};

struct BuiltInDeckLink {
    QString name;
};

/// A scene or a deck that is in the link itself, as the bytes of its file.
struct DocumentLink {
    enum class Kind { Scene, Deck };
    Kind kind = Kind::Scene;
    QByteArray bytes;
};

/// A scene or a deck that lies on the site.
struct SiteFileLink {
    QString address;  ///< Relative to the page.
};

using LinkTarget = std::variant<LessonLink, BuiltInDeckLink, DocumentLink, SiteFileLink>;

/// Longer addresses are refused by some browsers.
inline constexpr qsizetype mostLinkCharacters = 500'000;

/// What follows the "#". It fails for a document that is too large.
Result<QString> fragmentOf(const LinkTarget& link);

/// Whether the text is an address with a "#", and so no file's name.
bool looksLikeLink(const QString& text);
/// Reads a whole address, which anyone may have written.
Result<LinkTarget> parseLink(const QString& address);

}  // namespace warpglass
