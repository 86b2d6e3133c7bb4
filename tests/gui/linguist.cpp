#include "tests/gui/linguist.hpp"

#include <QFile>
#include <QProcess>
#include <QXmlStreamReader>
#include <QXmlStreamWriter>
#include <stdexcept>

namespace warpglass::test {
namespace {

void runLinguistTool(const QString& program, const QStringList& arguments) {
    QProcess tool;
    tool.start(program, arguments);
    if (!tool.waitForFinished(120'000) || tool.exitCode() != 0)
        throw std::runtime_error((program + " failed: " + tool.readAllStandardError()).toStdString());
}

}  // namespace

void compileTranslation(const QString& folder, const QString& language,
                        const std::function<QString(const QString& english, int form)>& translate) {
    const QString stem = folder + "/warpglass_" + language;
    runLinguistTool("python3", {"-B", WARPGLASS_TEXTS_SCRIPT, stem + ".ts"});
    QFile file(stem + ".ts");
    file.open(QIODevice::ReadWrite);
    QXmlStreamReader reader(file.readAll());
    file.resize(0);
    QXmlStreamWriter writer(&file);
    QString english;
    int form = 0;
    bool isPlural = false;
    while (reader.readNext() != QXmlStreamReader::Invalid) {
        writer.writeCurrentToken(reader);
        if (!reader.isStartElement()) continue;
        if (reader.name() == u"message") {
            isPlural = reader.attributes().hasAttribute("numerus");
            form = 0;
        } else if (reader.name() == u"source") {
            english = reader.readElementText();
            writer.writeCharacters(english);
            writer.writeEndElement();
        } else if (reader.name() == (isPlural ? u"numerusform" : u"translation")) {
            writer.writeCharacters(translate(english, form++));
        }
    }
    file.close();
    runLinguistTool(WARPGLASS_LRELEASE, {stem + ".ts", "-qm", stem + ".qm"});
}

}  // namespace warpglass::test
