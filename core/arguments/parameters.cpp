#include "core/arguments/parameters.hpp"

#include <algorithm>
#include <cctype>

#include "core/arguments/c_text.hpp"
#include "core/ptx/debug_info.hpp"
#include "core/ptx/names.hpp"

namespace warpglass::arguments {
namespace {

constexpr std::size_t mostFields = 256;

struct Declaration {
    std::string type, name;
};

/// Takes "const float* in" or "int table[]" apart.
Declaration takeApart(std::string_view text) {
    text = trimmed(text.substr(0, text.find('=')));
    const std::size_t bracket = text.find('[');
    text = trimmed(text.substr(0, bracket));
    std::size_t start = text.size();
    while (start > 0 &&
           (std::isalnum(static_cast<unsigned char>(text[start - 1])) != 0 || text[start - 1] == '_'))
        --start;
    const bool unnamed = start == 0 || findElementType(text) || text.find('(') != std::string_view::npos;
    const std::string type(trimmed(text.substr(0, unnamed ? text.size() : start)));
    return {bracket == std::string_view::npos ? type : type + '*',
            std::string(unnamed ? "" : text.substr(start))};
}

std::vector<Declaration> declaredIn(std::string_view source, const ptx::Function& kernel) {
    std::string name = ptx::functionName(kernel.name);
    name = name.substr(0, name.find('<'));
    name = name.substr(name.rfind(':') + 1);
    std::vector<Declaration> declared;
    // The last, because a prototype may come first and leave the names out.
    for (const auto& list : kernelDeclarations(source, name)) {
        if (list.size() != kernel.parameters.size()) continue;
        declared.clear();
        std::ranges::transform(list, std::back_inserter(declared), takeApart);
    }
    declared.resize(kernel.parameters.size());
    return declared;
}

std::optional<Field> fieldOfType(const std::string& name, std::string_view type) {
    const std::string plain = withoutQualifiers(type);
    if (const std::size_t star = plain.find('*'); star != std::string::npos) {
        // A pointer to rows, "float(*)[8]", takes a buffer of floats too.
        const bool toRows = plain.find("(*)[") != std::string::npos;
        const auto element = findElementType(plain.substr(0, toRows ? star - 1 : plain.rfind('*')));
        return Field{name, Field::Role::Pointer, 0, element, element ? element->bytes() : 0};
    }
    if (const auto element = findElementType(plain)) return Field{name, Field::Role::Value, 0, element};
    return std::nullopt;
}

void addFields(std::vector<Field>& fields, const ptx::DebugInfo& info, ptx::TypeIndex index,
               const std::string& name, std::uint64_t offset) {
    using Shape = ptx::SourceType::Kind;
    if (fields.size() > mostFields) return;
    const ptx::SourceType& type = info.types[index];
    auto field = fieldOfType(name, type.enumerators.empty() ? ptx::typeName(info, index) : "int");
    if (field && type.kind != Shape::Array) {
        field->offset = static_cast<std::uint32_t>(offset);
        if (type.kind == Shape::Pointer && !field->element)
            field->pointeeBytes = static_cast<std::uint32_t>(info.types[type.element].bytes);
        if (!type.enumerators.empty())
            field->element->scalarBytes =
                static_cast<std::uint32_t>(std::clamp<std::uint64_t>(type.bytes, 1, 8));
        fields.push_back(*field);
    }
    if (type.kind == Shape::Struct && !field)
        for (const auto& member : type.members)
            addFields(fields, info, member.type, name + '.' + member.name, offset + member.offset);
    if (type.kind != Shape::Array) return;
    const std::uint64_t step = std::max<std::uint64_t>(1, info.types[type.element].bytes);
    for (std::uint64_t n = 0; n < std::min<std::uint64_t>(type.bytes / step, mostFields); ++n)
        addFields(fields, info, type.element, name + '[' + std::to_string(n) + ']', offset + n * step);
}

std::vector<const ptx::SourceVariable*> debugParameters(const ptx::DebugInfo& info, std::size_t function) {
    std::vector<const ptx::SourceVariable*> found;
    if (function >= info.functions.size()) return found;
    for (const ptx::SourceVariable& variable : info.functions[function].variables)
        if (variable.isParameter && variable.scope == 0) found.push_back(&variable);
    return found;
}

/// What bare PTX tells. A 64-bit parameter may be a pointer or a number, so it stays open.
std::optional<Field> fieldOfPtxType(const std::string& name, const ptx::Variable& variable) {
    if (variable.array) return std::nullopt;
    if (variable.type == ptx::Type::F32) return fieldOfType(name, "float");
    if (variable.type == ptx::Type::F64) return fieldOfType(name, "double");
    return std::nullopt;
}

}  // namespace

std::vector<Parameter> parametersOf(const ptx::Module& module, const ptx::Function& kernel,
                                    std::string_view source) {
    const ptx::DebugInfo info = ptx::readDebugInfo(module);
    const auto described = debugParameters(info, static_cast<std::size_t>(&kernel - module.functions.data()));
    const std::vector<std::string> mangled = ptx::parameterTypes(kernel.name);
    const std::vector<Declaration> declared = declaredIn(source, kernel);
    const std::size_t count = kernel.parameters.size();

    std::vector<Parameter> parameters(count);
    for (std::size_t index = 0; index < count; ++index) {
        const ptx::Variable& variable = kernel.variables[kernel.parameters[index]];
        const ptx::SourceVariable* debug = described.size() == count ? described[index] : nullptr;
        const std::string exactType = mangled.size() == count ? mangled[index] : declared[index].type;
        Parameter& parameter = parameters[index];
        parameter.name = debug != nullptr && !debug->name.empty() ? debug->name : declared[index].name;
        if (parameter.name.empty()) parameter.name = "arg" + std::to_string(index);
        parameter.type = declared[index].type.empty() ? exactType : declared[index].type;
        parameter.bytes = static_cast<std::uint32_t>(variable.bytes);

        auto field = fieldOfType(parameter.name, exactType);
        if (parameter.type.find("cudaTextureObject_t") != std::string::npos &&
            parameter.type.find('*') == std::string::npos)
            parameter.fields = {{parameter.name, Field::Role::Texture, 0, findElementType("float")}};
        else if (field && field->element)
            parameter.fields = {*field};
        else if (debug != nullptr)
            addFields(parameter.fields, info, debug->type, parameter.name, 0);
        else if (field || (field = fieldOfPtxType(parameter.name, variable)))
            parameter.fields = {*field};
        parameter.isStruct = variable.array && !findElementType(exactType);
    }
    return parameters;
}

}  // namespace warpglass::arguments
