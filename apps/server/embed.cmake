# Writes a source file that holds every file of a folder, which may be empty or missing. The assembler reads the
# files, since a compiler takes minutes over an array of megabytes.
function(boulevard_embed folder source)
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
  set(text "#include <array>\n\n#include \"server/page.hpp\"\n\n")
  set(count 0)
  foreach(path IN LISTS paths)
    set(name boulevard_page_${count})
    string(APPEND text "asm(R\"(.pushsection .rodata\n${name}:\n.incbin \"${folder}/${path}\"\n${name}_end:\n.popsection)\");\n"
                       "extern \"C\" const char ${name}[], ${name}_end[];\n")
    string(APPEND entries "      {\"${path}\", ${name}, ${name}_end},\n")
    set_property(SOURCE ${source} APPEND PROPERTY OBJECT_DEPENDS ${folder}/${path})
    math(EXPR count "${count} + 1")
  endforeach()
  string(APPEND text "\nstd::span<const boulevard::server::EmbeddedFile> boulevard::server::embedded_files() {\n"
                     "  static constexpr std::array<EmbeddedFile, ${count}> kFiles = {{\n${entries}  }};\n"
                     "  return kFiles;\n}\n")
  file(GENERATE OUTPUT ${source} CONTENT "${text}")
endfunction()
