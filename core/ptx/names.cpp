#include "core/ptx/names.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "core/base/say.hpp"
#include "core/platform/libraries.hpp"
#include "core/platform/places.hpp"

namespace warpglass::ptx {
namespace {

constexpr std::size_t longestDemangledSymbol = 2000;
constexpr std::size_t none = std::string_view::npos;

/// The last `wanted` in `text` that is outside all brackets. An opening bracket itself counts as outside.
std::size_t findLastOutsideBrackets(std::string_view text, char wanted) {
    int depth = 0;
    for (std::size_t i = text.size(); i-- > 0;) {
        if (text[i] == ')' || text[i] == '>' || text[i] == '}') ++depth;
        if (text[i] == '(' || text[i] == '<' || text[i] == '{') --depth;
        if (depth == 0 && text[i] == wanted) return i;
    }
    return none;
}

std::string withoutSpaces(std::string_view text) {
    std::string packed(text);
    std::erase(packed, ' ');
    return packed;
}

/// Drops the namespaces that nvcc makes up for static functions.
std::string withoutHiddenNamespaces(std::string name) {
    for (const std::string_view hidden : {"_INTERNAL_", "(anonymous namespace)"})
        while (name.starts_with(hidden) && name.find("::") != none) name.erase(0, name.find("::") + 2);
    return name;
}

std::string signature(const std::string& symbol) {
    if (!symbol.starts_with("_Z")) return symbol;
    return fmt::format("{}({})", functionName(symbol), fmt::join(parameterTypes(symbol), ", "));
}

bool answersTo(const Function& kernel, const std::string& wanted) {
    const std::string full = functionName(kernel.name);
    const std::string plain = full.ends_with('>') ? full.substr(0, findLastOutsideBrackets(full, '<')) : full;
    return std::ranges::any_of(std::array{signature(kernel.name), full, plain},
                               [&](const std::string& spelling) {
                                   const std::string packed = withoutSpaces(spelling);
                                   return packed == wanted || packed.ends_with("::" + wanted);
                               });
}

std::string listOf(const std::vector<const Function*>& kernels) {
    std::vector<std::string> names;
    for (const Function* kernel : kernels) {
        const std::string name = functionName(kernel->name);
        const auto overloads = std::ranges::count_if(
            kernels, [&](const Function* other) { return functionName(other->name) == name; });
        names.push_back(overloads > 1 ? signature(kernel->name) : name);
        if (names.size() == 60) break;
    }
    const std::string list = fmt::format("{}", fmt::join(names, ", "));
    return names.size() < kernels.size() ? say("{} and more", list) : list;
}

}  // namespace

std::string demangle(const std::string& symbol) {
    if (!symbol.starts_with("_Z") || symbol.size() > longestDemangledSymbol) return symbol;
    const std::string text = platform::demangled(symbol);
    return text.empty() ? symbol : text;
}

std::string functionName(const std::string& symbol) {
    std::string name = demangle(symbol);
    name = name.substr(0, findLastOutsideBrackets(name, '('));
    return withoutHiddenNamespaces(name.substr(findLastOutsideBrackets(name, ' ') + 1));
}

std::vector<std::string> parameterTypes(const std::string& symbol) {
    const std::string full = demangle(symbol);
    const std::size_t open = findLastOutsideBrackets(full, '(');
    std::vector<std::string> types;
    if (open == none || !full.ends_with(')')) return types;
    std::string_view list = std::string_view(full).substr(open + 1, full.size() - open - 2);
    while (!list.empty()) {
        const std::size_t comma = findLastOutsideBrackets(list, ',');
        types.emplace(types.begin(), comma == none ? list : list.substr(std::min(comma + 2, list.size())));
        list = list.substr(0, comma == none ? 0 : comma);
    }
    return types;
}

std::string variableName(const std::string& symbol) {
    // With separate compilation a file's own variables get a prefix: __nv_static_27__<hash>_<symbol>.
    const std::size_t mangled = symbol.starts_with("__nv_static_") ? symbol.rfind("__Z") : none;
    std::string name = demangle(mangled == none ? symbol : symbol.substr(mangled + 1));
    // nvcc numbers a second "tile" in one function as "_0", which is one off the C++ rule for it.
    if (name.starts_with("_Z") && name.rfind('_') > 0) name = demangle(name.substr(0, name.rfind('_')));
    return name.substr(name.rfind(':') + 1);
}

Result<const Function*> findKernel(const Module& module, std::string_view name) {
    const std::string wanted = withoutSpaces(name);
    std::vector<const Function*> all, matches, exact;
    for (const Function& function : module.functions) {
        if (!function.isKernel || !function.hasBody) continue;
        if (function.name == name) return &function;
        all.push_back(&function);
        if (answersTo(function, wanted)) matches.push_back(&function);
        if (withoutSpaces(functionName(function.name)) == wanted) exact.push_back(&function);
    }
    if (exact.size() == 1) return exact.front();
    if (matches.size() == 1) return matches.front();
    if (!matches.empty())
        return fail(say("Several kernels are called \"{}\".", name),
                    say("Choose one of {}.", listOf(matches)));
    if (all.empty())
        return fail(say("The file has no kernel."), say("A kernel is a __global__ function; a template needs "
                                                        "a launch or an explicit instantiation."));
    if (name.empty()) return fail(say("Name a kernel with --kernel."), say("The file has {}.", listOf(all)));
    return fail(say("There is no kernel called \"{}\".", name), say("The file has {}.", listOf(all)));
}

FileKind kindOfFile(std::string_view path) {
    if (path.ends_with("warpglass-compatibility.h")) return FileKind::Intrinsics;
    const std::size_t include = path.rfind("/include/");
    if (include == none) return FileKind::User;
    const std::string_view header = path.substr(include + 9);
    const auto startsWithAny = [header](std::initializer_list<std::string_view> prefixes) {
        return std::ranges::any_of(prefixes,
                                   [header](std::string_view prefix) { return header.starts_with(prefix); });
    };
    if (startsWithAny({"cccl/", "cub/", "thrust/", "cuda/", "nv/", "cooperative_groups"}))
        return FileKind::Library;
    const bool systemFolder = platform::isInstalledFile(path) || path.find("/targets/") != none ||
                              path.find("/bin/..") != none || path.find("/sysroot/") != none;
    const bool toolkitName =
        startsWithAny({"crt/", "c++/", "sm_", "cuda_fp", "cuda_bf", "cuda_runtime", "device_atomic_functions",
                       "texture_indirect_functions", "vector_functions", "vector_types", "curand_"});
    return systemFolder || toolkitName ? FileKind::Intrinsics : FileKind::User;
}

}  // namespace warpglass::ptx
