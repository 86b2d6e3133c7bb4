#include "runtime/host_code.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <set>
#include <vector>

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>
#include <unwind.h>

#include "core/ptx/names.hpp"
#include "core/timeline/call_text.hpp"

namespace warpglass::runtime {
namespace {

std::string resolvedIn(const std::string& folder, const std::string& name) {
    return (std::filesystem::path(folder) / name).lexically_normal();
}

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

/// The line at `pc`, and then each line at which the code so far was inlined.
std::vector<SourceLine> inlineChain(Dwarf_Die& unit, std::uintptr_t pc) {
    std::vector<SourceLine> chain;
    Dwarf_Line* row = dwarf_getsrc_die(&unit, pc);
    const char* name = dwarf_linesrc(row, nullptr, nullptr);
    if (name == nullptr) return chain;
    dwarf_lineno(row, &chain.emplace_back(SourceLine{name}).line);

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
std::string scalarOf(std::optional<Dwarf_Die> type) {
    while (type && dwarf_tag(&*type) == DW_TAG_array_type) type = typeOf(*type);
    if (!type) return {};
    const char* name = dwarf_diename(&*type);
    if (name != nullptr && arguments::findElementType(name)) return name;
    if (dwarf_tag(&*type) == DW_TAG_base_type)
        return fmt::format("{}int{}_t", numberIn(*type, DW_AT_encoding) == DW_ATE_signed ? "" : "u",
                           8 * dwarf_bytesize(&*type));
    std::set<std::string> scalars;
    Dwarf_Die member;
    for (int end = dwarf_child(&*type, &member); end == 0; end = dwarf_siblingof(&member, &member))
        if (dwarf_tag(&member) == DW_TAG_member && dwarf_hasattr(&member, DW_AT_declaration) == 0)
            scalars.insert(scalarOf(typeOf(member)));
    return scalars.size() == 1 ? *scalars.begin() : "";
}

timeline::Element elementOf(std::optional<Dwarf_Die> type) {
    while (type && dwarf_tag(&*type) == DW_TAG_array_type) type = typeOf(*type);
    Dwarf_Word bytes = 0;
    if (!type || dwarf_aggregate_size(&*type, &bytes) != 0 || bytes == 0) return {};
    const char* name = dwarf_diename(&*type);
    return {name != nullptr ? name : "", static_cast<std::uint32_t>(bytes), scalarOf(type)};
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

void addType(NamedPointer& pointer, Dwarf_Die type, bool addressOf) {
    const int tag = dwarf_tag(&type);
    if (tag == DW_TAG_reference_type) return;
    pointer.element = elementOf(tag == DW_TAG_pointer_type ? typeOf(type) : type);
    pointer.addressOfPointer = addressOf && tag == DW_TAG_pointer_type;
    Dwarf_Word bytes = 0;
    if ((addressOf || tag == DW_TAG_array_type) && dwarf_aggregate_size(&type, &bytes) == 0 && bytes > 0)
        pointer.roomBytes = bytes;
}

}  // namespace

HostCode::HostCode(const timeline::RunSettings& settings)
    : settings_(settings),
      file_(open("/proc/self/exe", O_RDONLY | O_CLOEXEC)),
      dwarf_(dwarf_begin(file_, DWARF_C_READ)) {
    Dwarf_Die unit;
    for (Dwarf_CU* next = nullptr;
         dwarf_get_units(dwarf_, next, &next, nullptr, nullptr, &unit, nullptr) == 0;) {
        Dwarf_Attribute attribute;
        const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
        if (folder != nullptr && std::string_view(folder).find("/warpglass-") != std::string_view::npos)
            buildFolder_ = folder;
    }
    for (std::size_t i = 0; i < settings.userFiles.size() && i < settings.namesInCode.size(); ++i)
        userPaths_[resolvedIn(buildFolder_, settings.namesInCode[i])] = settings.userFiles[i].path;
}

HostCode::~HostCode() {
    dwarf_end(dwarf_);
    close(file_);
}

std::optional<std::string> HostCode::userPath(const std::string& compilersName) const {
    const auto found = userPaths_.find(resolvedIn(buildFolder_, compilersName));
    return found == userPaths_.end() ? std::nullopt : std::optional(found->second);
}

HostCode::Place HostCode::lookUp(std::uintptr_t pc) const {
    Place place;
    Dwarf_Die unit;
    if (dwarf_addrdie(dwarf_, pc, &unit) == nullptr) return place;
    for (const SourceLine& line : inlineChain(unit, pc)) {
        if (const auto path = userPath(line.file)) return {SourceLine{*path, line.line}, place.inLibrary};
        place.inLibrary |= ptx::kindOfFile(line.file) == ptx::FileKind::Library;
    }
    return place;
}

const HostCode::Place& HostCode::placeOf(std::uintptr_t pc) {
    const auto known = places_.find(pc);
    return known != places_.end() ? known->second : places_[pc] = lookUp(pc);
}

CallSite HostCode::currentSite() {
    struct Search {
        HostCode& code;
        CallSite site;
    } search{*this, {}};
    const auto visitFrame = [](_Unwind_Context* frame, void* context) {
        auto& [code, site] = *static_cast<Search*>(context);
        int interrupted = 0;
        // A return address lies just after the call, perhaps on the next line.
        std::uintptr_t pc = _Unwind_GetIPInfo(frame, &interrupted);
        pc -= interrupted != 0 ? 0 : 1;
        const Place& place = code.placeOf(pc);
        site.direct = site.direct && !place.inLibrary;
        if (!place.userLine) return _URC_NO_REASON;
        site.where = *place.userLine;
        site.pc = pc;
        site.stackPointer = _Unwind_GetCFA(frame);
        return _URC_END_OF_STACK;
    };
    _Unwind_Backtrace(visitFrame, &search);
    if (search.site.pc == 0 && !settings_.userFiles.empty())
        search.site.where.file = settings_.userFiles[0].path;
    return search.site;
}

const NamedPointer& HostCode::argument(const CallSite& site, std::string_view function, int index) {
    const auto [entry, isNew] = arguments_.try_emplace({site.pc, function, index});
    const auto file = std::ranges::find(settings_.userFiles, site.where.file, &SourceFile::path);
    if (!isNew || file == settings_.userFiles.end()) return entry->second;

    using Form = timeline::ArgumentText::Form;
    const auto text = timeline::argumentText(file->text, site.where.line, function, index);
    entry->second.name = text.name;
    const auto type = text.form == Form::Other ? std::nullopt : typeOfVariable(dwarf_, site.pc, text.name);
    if (type) addType(entry->second, *type, text.form == Form::AddressOf);
    return entry->second;
}

}  // namespace warpglass::runtime
