# What `cmake --install` and `cpack -G DEB` ship.
include(GNUInstallDirs)
set(data_folder ${CMAKE_INSTALL_DATADIR}/specula)

install(TARGETS specula)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs TYPE DOC)

# Slim systems drop the doc folder, so what programs read is kept out of it. A link serves the manual's pictures.
install(DIRECTORY scenes DESTINATION ${data_folder} PATTERN *.render.png EXCLUDE)
install(FILES docs/scene.schema.json DESTINATION ${data_folder})
file(RELATIVE_PATH scenes_from_docs /${CMAKE_INSTALL_DOCDIR} /${data_folder}/scenes)
set(staging ${PROJECT_BINARY_DIR}/installed)
install(CODE "
  file(MAKE_DIRECTORY [[${staging}]])
  file(CREATE_LINK [[${scenes_from_docs}]] [[${staging}/scenes]] SYMBOLIC)
  execute_process(COMMAND [[$<TARGET_FILE:specula>]] --man-page COMMAND gzip -9n
                  OUTPUT_FILE [[${staging}/specula.1.gz]] COMMAND_ERROR_IS_FATAL ANY)")
install(FILES ${staging}/scenes TYPE DOC)
install(FILES ${staging}/specula.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Specula authors")
set(CPACK_PACKAGE_DESCRIPTION "Renders scenes, OBJ and glTF models to pictures, bakes cubemaps for game engines,
and runs golden-image tests. It needs no GPU and no display.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
