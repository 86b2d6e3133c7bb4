# cmake -DFILES=… -DOUTPUT=… -P Digest.cmake
# Writes a line of C++ that changes whenever one of the files does.
set(digests "")
foreach(file IN LISTS FILES)
    file(SHA256 "${file}" digest)
    string(APPEND digests ${digest})
endforeach()
string(SHA256 digest "${digests}")
file(WRITE "${OUTPUT}" "static_assert(true, \"${digest}\");\n")
