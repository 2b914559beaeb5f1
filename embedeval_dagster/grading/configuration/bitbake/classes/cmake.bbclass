DEPENDS:prepend = "cmake-native "
B = "${WORKDIR}/build"
OECMAKE_SOURCEPATH ??= "${S}"
EXTRA_OECMAKE:append = " ${PACKAGECONFIG_CONFARGS}"

do_configure() {
    cmake_do_configure
}

do_install() {
    cmake_do_install
}
