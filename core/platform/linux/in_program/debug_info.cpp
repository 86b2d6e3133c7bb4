#include "core/platform/debug_info.hpp"

#include <cstdlib>
#include <set>

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <unistd.h>
#include <unwind.h>

namespace warpglass::platform {
namespace {

std::uint64_t numberIn(Dwarf_Die& entry, unsigned attributeName) {
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr_integrate(&entry, attributeName, &attribute), &value);
    return value;
}

/// Takes over an array that libdw has allocated.
std::vector<Dwarf_Die> ownScopes(int count, Dwarf_Die* scopes) {
    if (count <= 0) return {};
    std::vector<Dwarf_Die> owned(scopes, scopes + count);
    std::free(scopes);
    return owned;
}

/// From the innermost outwards, as the source nests them.
std::vector<Dwarf_Die> scopesAt(Dwarf_Die& unit, std::uintptr_t pc) {
    Dwarf_Die* scopes = nullptr;
    const int count = dwarf_getscopes(&unit, pc, &scopes);
    return ownScopes(count, scopes);
}

std::vector<CodeLine> inlineChain(Dwarf_Die& unit, std::uintptr_t pc) {
    std::vector<CodeLine> chain;
    Dwarf_Line* row = dwarf_getsrc_die(&unit, pc);
    const char* name = dwarf_linesrc(row, nullptr, nullptr);
    if (name == nullptr) return chain;
    dwarf_lineno(row, &chain.emplace_back(CodeLine{name}).line);

    std::vector<Dwarf_Die> scopes = scopesAt(unit, pc);
    Dwarf_Files* files = nullptr;
    if (scopes.empty() || dwarf_getsrcfiles(&unit, &files, nullptr) != 0) return chain;
    Dwarf_Die* nested = nullptr;
    const int count = dwarf_getscopes_die(scopes.data(), &nested);
    for (Dwarf_Die& scope : ownScopes(count, nested)) {
        if (dwarf_tag(&scope) != DW_TAG_inlined_subroutine) continue;
        if (const char* caller = dwarf_filesrc(files, numberIn(scope, DW_AT_call_file), nullptr, nullptr))
            chain.push_back({caller, static_cast<int>(numberIn(scope, DW_AT_call_line))});
    }
    return chain;
}

/// Without typedefs and qualifiers. Nothing for void.
std::optional<Dwarf_Die> typeOf(Dwarf_Die entry) {
    Dwarf_Attribute attribute;
    Dwarf_Die type;
    if (dwarf_formref_die(dwarf_attr_integrate(&entry, DW_AT_type, &attribute), &type) == nullptr ||
        dwarf_peel_type(&type, &type) != 0)
        return std::nullopt;
    return type;
}

/// The one type of number that `type` is made of; empty if there is none.
std::string scalarOf(std::optional<Dwarf_Die> type, DebugInfo::IsScalar isScalar) {
    while (type && dwarf_tag(&*type) == DW_TAG_array_type) type = typeOf(*type);
    if (!type) return {};
    const char* name = dwarf_diename(&*type);
    if (name != nullptr && isScalar(name)) return name;
    if (dwarf_tag(&*type) == DW_TAG_base_type)
        return (numberIn(*type, DW_AT_encoding) == DW_ATE_signed ? "int" : "uint") +
               std::to_string(8 * dwarf_bytesize(&*type)) + "_t";
    std::set<std::string> scalars;
    Dwarf_Die member;
    for (int end = dwarf_child(&*type, &member); end == 0; end = dwarf_siblingof(&member, &member))
        if (dwarf_tag(&member) == DW_TAG_member && dwarf_hasattr(&member, DW_AT_declaration) == 0)
            scalars.insert(scalarOf(typeOf(member), isScalar));
    return scalars.size() == 1 ? *scalars.begin() : "";
}

std::optional<Dwarf_Die> typeOfVariable(Dwarf* dwarf, std::uintptr_t pc, const std::string& name) {
    Dwarf_Die unit, variable;
    if (dwarf_addrdie(dwarf, pc, &unit) == nullptr) return std::nullopt;
    std::vector<Dwarf_Die> scopes = scopesAt(unit, pc);
    if (scopes.empty()) return std::nullopt;
    const int count = static_cast<int>(scopes.size());
    const int depth = dwarf_getscopevar(scopes.data(), count, name.c_str(), 0, nullptr, 0, 0, &variable);
    // In a member function, a member that this search cannot see may hide the global of its name.
    Dwarf_Die self;
    const bool inMember = dwarf_getscopevar(scopes.data(), count, "this", 0, nullptr, 0, 0, &self) >= 0;
    return depth < 0 || (inMember && depth == count - 1) ? std::nullopt : typeOf(variable);
}

VariableType describe(Dwarf_Die type, DebugInfo::IsScalar isScalar) {
    using Kind = VariableType::Kind;
    const int tag = dwarf_tag(&type);
    VariableType described{tag == DW_TAG_pointer_type     ? Kind::Pointer
                           : tag == DW_TAG_array_type     ? Kind::Array
                           : tag == DW_TAG_reference_type ? Kind::Reference
                                                          : Kind::Value};
    Dwarf_Word bytes = 0;
    if (dwarf_aggregate_size(&type, &bytes) == 0) described.bytes = bytes;
    std::optional<Dwarf_Die> element = described.kind == Kind::Pointer ? typeOf(type) : type;
    while (element && dwarf_tag(&*element) == DW_TAG_array_type) element = typeOf(*element);
    if (!element || dwarf_aggregate_size(&*element, &bytes) != 0) return described;
    if (const char* name = dwarf_diename(&*element)) described.elementName = name;
    described.elementBytes = static_cast<std::uint32_t>(bytes);
    described.scalarName = scalarOf(element, isScalar);
    return described;
}

class OwnDwarf final : public DebugInfo {
public:
    OwnDwarf() = default;
    OwnDwarf(const OwnDwarf&) = delete;
    OwnDwarf& operator=(const OwnDwarf&) = delete;
    ~OwnDwarf() override {
        dwarf_end(dwarf_);
        close(file_);
    }

    std::vector<std::string> buildFolders() const override {
        std::vector<std::string> folders;
        Dwarf_Die unit;
        for (Dwarf_CU* next = nullptr;
             dwarf_get_units(dwarf_, next, &next, nullptr, nullptr, &unit, nullptr) == 0;) {
            Dwarf_Attribute attribute;
            if (const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute)))
                folders.emplace_back(folder);
        }
        return folders;
    }

    std::vector<CodeLine> linesAt(std::uintptr_t pc) const override {
        Dwarf_Die unit;
        return dwarf_addrdie(dwarf_, pc, &unit) != nullptr ? inlineChain(unit, pc) : std::vector<CodeLine>();
    }

    std::optional<VariableType> variableAt(std::uintptr_t pc, const std::string& name,
                                           IsScalar isScalar) const override {
        const auto type = typeOfVariable(dwarf_, pc, name);
        return type ? std::optional(describe(*type, isScalar)) : std::nullopt;
    }

private:
    int file_ = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    Dwarf* dwarf_ = dwarf_begin(file_, DWARF_C_READ);
};

}  // namespace

std::unique_ptr<DebugInfo> readOwnDebugInfo() {
    return std::make_unique<OwnDwarf>();
}

void walkStack(const std::function<bool(const StackFrame&)>& visit) {
    const auto* visitor = &visit;
    const auto visitFrame = [](_Unwind_Context* frame, void* context) {
        int interrupted = 0;
        // A return address lies just after the call, perhaps on the next line.
        std::uintptr_t pc = _Unwind_GetIPInfo(frame, &interrupted);
        pc -= interrupted != 0 ? 0 : 1;
        return (**static_cast<decltype(visitor)*>(context))({pc, _Unwind_GetCFA(frame)}) ? _URC_NO_REASON
                                                                                         : _URC_END_OF_STACK;
    };
    _Unwind_Backtrace(visitFrame, &visitor);
}

}  // namespace warpglass::platform
