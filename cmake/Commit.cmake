# A script that writes the commit of the sources in ROOT to the C file OUTPUT, and leaves an unchanged file alone.
cmake_minimum_required(VERSION 3.22)
find_program(git git)
if(NOT COMMIT AND git AND EXISTS "${ROOT}/.git")
  execute_process(COMMAND "${git}" -C "${ROOT}" rev-parse --verify --short=12 HEAD
                  OUTPUT_VARIABLE COMMIT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  execute_process(COMMAND "${git}" -C "${ROOT}" --no-optional-locks status --porcelain --untracked-files=no
                  OUTPUT_VARIABLE changes ERROR_QUIET)
  if(COMMIT AND changes)
    string(APPEND COMMIT "-dirty")
  endif()
endif()
if(NOT COMMIT)
  set(COMMIT unknown)
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT "const char build_commit[] = \"@COMMIT@\";\n" @ONLY)
