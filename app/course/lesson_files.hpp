#pragma once

#include <QStringList>

#include "core/base/embedded.hpp"
#include "core/base/source_text.hpp"

namespace warpglass {

EmbeddedFiles lessonData();
EmbeddedFiles lessonCode();

namespace course {

/// Of each .md and .json file.
inline constexpr std::uint64_t mostLessonTextBytes = 256 << 10;

/// The files of a teacher's folder, laid over the built-in ones.
class LessonFiles {
public:
    /// `folder` may be empty. `languages` are codes such as "pt-BR", the favourite first.
    LessonFiles(QString folder, const QStringList& languages);

    const QString& folder() const { return folder_; }
    bool isInFolder(const QString& name) const;
    bool has(const QString& name) const;
    Result<SourceFile> read(const QString& name) const;
    /// STEM.LANGUAGE.md for the best language that has one, or else STEM.md.
    QString textName(const QString& stem) const;

private:
    Result<SourceFile> readAsItIs(const QString& name) const;

    QString folder_;
    bool isPseudo_;
    QStringList endings_;
};

}  // namespace course
}  // namespace warpglass
