#include "core/platform/toolchain.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>

namespace warpglass::platform {
namespace {

std::string listWith(const char* variable, const std::string& folder, bool isFirst) {
    const char* others = std::getenv(variable);
    if (others == nullptr || *others == 0) return folder;
    return isFirst ? folder + ':' + others : others + (':' + folder);
}

std::string includedBytes(const std::string& file, const std::string& label) {
    std::string quoted;
    for (const char letter : file)
        quoted += letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
    return emptyAssembly() + ".section .rodata\n" + label + ": .incbin \"" + quoted + "\"\n.byte 0\n";
}

}  // namespace

std::string shellWord(std::string_view word) {
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("/._-+=,:").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, isPlain)) return std::string(word);
    std::string quoted = "'";
    for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string{letter};
    return quoted + '\'';
}

std::string forwardingScript(const std::vector<std::string>& command) {
    std::string script = "#!/bin/sh\nexec";
    for (const std::string& word : command) script += ' ' + shellWord(word);
    return script + " \"$@\"\n";
}

std::map<std::string, std::string> compilerPartScripts(const std::vector<std::string>& linker) {
    std::map<std::string, std::string> scripts;
    for (const char* name : {"ld", "ld.bfd", "ld.gold", "ld.lld", "ld.mold"}) {
        std::vector<std::string> command = linker;
        command.emplace_back(name);
        scripts[name] = forwardingScript(command);
    }
    // GCC tells its parts its own name. Version 4 of DWARF needs no further flag for the assembler.
    for (const std::string name : {"cc1", "cc1plus"})
        scripts[name] = "#!/bin/sh\nreal=$(COMPILER_PATH= \"$COLLECT_GCC\" -print-prog-name=" + name +
                        ")\ncase \" $* \" in *\" -g\"* | *\" -E \"*) exec \"$real\" \"$@\" ;; esac\nexec "
                        "\"$real\" \"$@\" -g -gdwarf-4\n";
    return scripts;
}

std::map<std::string, std::string> toolchainEnvironment(const std::string& bin, const std::string& parts,
                                                        const std::string& headers) {
    return {{"PATH", listWith("PATH", bin, true)},
            {"COMPILER_PATH", listWith("COMPILER_PATH", parts, true)},
            {"C_INCLUDE_PATH", listWith("C_INCLUDE_PATH", headers, false)},
            {"CPLUS_INCLUDE_PATH", listWith("CPLUS_INCLUDE_PATH", headers, false)}};
}

std::string registeringAssembly(const std::string& file, std::string_view function) {
    return includedBytes(file, ".Lbytes") + ".text\n.Lregister: lea .Lbytes(%rip), %rdi\njmp " +
           std::string(function) + "@PLT\n.section .init_array,\"aw\"\n.balign 8\n.quad .Lregister\n";
}

std::string definingAssembly(const std::string& file, std::string_view symbol) {
    return ".weak " + std::string(symbol) + '\n' + includedBytes(file, std::string(symbol));
}

std::string emptyAssembly() {
    return ".section .note.GNU-stack,\"\",@progbits\n";
}

std::string separateLinesFlag() {
    return "-Xcompiler=-fno-crossjumping,-fno-tree-tail-merge,-fno-optimize-sibling-calls,-fno-ipa-icf";
}

bool isMachineCode(std::string_view bytes) {
    return bytes.starts_with("\177ELF") || bytes.starts_with("!<arch>\n");
}

}  // namespace warpglass::platform
