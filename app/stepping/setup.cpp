#include "app/stepping/setup.hpp"

#include <QJsonArray>
#include <QStringList>

#include "app/stepping/examples.hpp"
#include "app/window/state_values.hpp"

namespace warpglass::stepping {
namespace {

const QStringList buildNames{"as-written", "optimised"};
const QStringList orderNames{"ascending", "descending", "interleaved", "shuffled"};

std::string argumentText(const QJsonValue& value) {
    return (value.isDouble() ? QString::number(value.toDouble(), 'g', 17) : value.toString()).toStdString();
}

std::vector<std::string> readTexts(const QJsonValue& value) {
    std::vector<std::string> texts;
    for (const QJsonValue item : value.toArray()) texts.push_back(argumentText(item));
    return texts;
}

QJsonArray textsValue(const std::vector<std::string>& texts) {
    QJsonArray list;
    for (const std::string& text : texts) list << QString::fromStdString(text);
    return list;
}

LaunchChoice readLaunchChoice(const QJsonObject& state, LaunchChoice choice) {
    if (state["launch"].isString() || state["kernel"].isString())
        choice = {state["launch"].toString().toStdString(), state["kernel"].toString().toStdString()};
    if (state.contains("grid")) choice.grid = readDims(state["grid"], choice.grid.value_or(Dim3{}));
    if (state.contains("block")) choice.block = readDims(state["block"], choice.block.value_or(Dim3{32}));
    if (state.contains("shared")) choice.sharedBytes = readCount(state["shared"], 0);
    if (state["arguments"].isArray()) {
        choice.arguments = readTexts(state["arguments"]);
        choice.argumentsByName.clear();
    }
    const QJsonObject named = state["set"].toObject();
    for (const QString& name : named.keys())
        choice.argumentsByName[name.toStdString()] = argumentText(named[name]);
    if (state["before"].isArray()) {
        choice.before.emplace();
        for (const QJsonValue call : state["before"].toArray())
            choice.before->push_back({call["kernel"].toString().toStdString(),
                                      readLaunch(call.toObject(), {}), readTexts(call["arguments"])});
    }
    return choice;
}

void writeLaunchChoice(QJsonObject& state, const LaunchChoice& choice) {
    state["launch"] = QString::fromStdString(choice.title);
    state["kernel"] = QString::fromStdString(choice.kernel);
    if (choice.grid) state["grid"] = dimsValue(*choice.grid);
    if (choice.block) state["block"] = dimsValue(*choice.block);
    if (choice.sharedBytes) state["shared"] = QString::number(*choice.sharedBytes);
    if (choice.arguments) state["arguments"] = textsValue(*choice.arguments);
    QJsonObject named;
    for (const auto& [name, text] : choice.argumentsByName)
        named[QString::fromStdString(name)] = QString::fromStdString(text);
    if (!named.isEmpty()) state["set"] = named;
    if (!choice.before) return;
    QJsonArray calls;
    for (const KernelCall& call : *choice.before) {
        QJsonObject value{{"kernel", QString::fromStdString(call.kernel)},
                          {"arguments", textsValue(call.arguments)}};
        writeLaunch(value, call.config);
        calls << value;
    }
    state["before"] = calls;
}

GivenBuffer readBuffer(const QJsonValue& value) {
    GivenBuffer buffer{value["name"].toString().toStdString(), value["type"].toString().toStdString(),
                       QByteArray::fromBase64(value["data"].toString().toLatin1()),
                       QByteArray::fromBase64(value["written"].toString().toLatin1())};
    if (const std::uint64_t address = readCount(value["address"], 0); address != 0) buffer.address = address;
    buffer.isVariable = value["variable"].toBool();
    return buffer;
}

QJsonObject bufferValue(const GivenBuffer& buffer) {
    QJsonObject value{{"name", QString::fromStdString(buffer.name)},
                      {"type", QString::fromStdString(buffer.type)},
                      {"data", QString::fromLatin1(buffer.data.toBase64())}};
    if (!buffer.written.isEmpty()) value["written"] = QString::fromLatin1(buffer.written.toBase64());
    if (buffer.address) value["address"] = QString::number(*buffer.address);
    if (buffer.isVariable) value["variable"] = true;
    return value;
}

}  // namespace

void Setup::setText(std::string text) {
    code.files.front().text = std::move(text);
    code.asWrittenPtx.clear();
    code.optimisedPtx.clear();
}

Setup readSetup(const QJsonObject& state, Setup setup) {
    auto code = readCode(state["source"]);
    if (!code) code = exampleCode(state["example"].toString().toStdString());
    if (code) setup = {.code = std::move(*code)};

    setup.build = readChoice(state["build"], buildNames, setup.build);
    setup.launch = readLaunchChoice(state, std::move(setup.launch));
    if (state["buffers"].isArray()) setup.buffers.clear();
    for (const QJsonValue buffer : state["buffers"].toArray()) setup.buffers.push_back(readBuffer(buffer));
    for (const QJsonValue file : state["dataFiles"].toArray())
        setup.dataFiles[file["name"].toString().toStdString()] =
            QByteArray::fromBase64(file["data"].toString().toLatin1());
    if (const std::string id = state["device"].toString().toStdString(); findProfile(id)) setup.device = id;
    setup.order = readChoice(state["order"], orderNames, setup.order);
    setup.seed = readCount(state["seed"], setup.seed);
    if (state.contains("selectedBlock")) setup.blocks = {readCount(state["selectedBlock"], 0)};
    for (const QJsonValue block : state["otherBlocks"].toArray()) setup.blocks.push_back(readCount(block, 0));
    setup.oneBlock = state["oneBlock"].toBool(setup.oneBlock);
    return setup;
}

QJsonObject setupValue(const Setup& setup) {
    QJsonObject state{{"build", buildNames[static_cast<int>(setup.build)]},
                      {"order", orderNames[static_cast<int>(setup.order)]},
                      {"seed", QString::number(setup.seed)},
                      {"oneBlock", setup.oneBlock}};
    writeLaunchChoice(state, setup.launch);
    if (!setup.device.empty()) state["device"] = QString::fromStdString(setup.device);
    QJsonArray buffers, blocks;
    for (const GivenBuffer& buffer : setup.buffers) buffers << bufferValue(buffer);
    if (!buffers.isEmpty()) state["buffers"] = buffers;
    for (const std::uint64_t block : setup.blocks) blocks << QString::number(block);
    if (!blocks.isEmpty()) state["selectedBlock"] = blocks.first();
    if (blocks.size() > 1) state["otherBlocks"] = blocks;
    writeDataFiles(state, setup);
    return state;
}

void writeDataFiles(QJsonObject& state, const Setup& setup) {
    QJsonArray files;
    for (const auto& [name, data] : setup.dataFiles)
        files << QJsonObject{{"name", QString::fromStdString(name)},
                             {"data", QString::fromLatin1(data.toBase64())}};
    if (!files.isEmpty()) state["dataFiles"] = files;
}

}  // namespace warpglass::stepping
