LICENSE = "CLOSED"
SRC_URI = "https://downloads.example.com/npu-runtime-${PV}.tar.gz;name=sdk"
SRC_URI[sdk.sha256sum] = "5f2a9c0e7b4d18365f2a9c0e7b4d18365f2a9c0e7b4d18365f2a9c0e7b4d1836"
S = "${WORKDIR}/npu-sdk"

COMPATIBLE_MACHINE = "${@'(.*)' if d.getVar('MACHINE') in ['cam-v2'] else '(?!)'}"
PACKAGE_ARCH = "${MACHINE_ARCH}"
INHIBIT_PACKAGE_STRIP = "1"
INHIBIT_PACKAGE_DEBUG_SPLIT = "1"
do_configure[noexec] = "1"
do_compile[noexec] = "1"

do_install() {
    mkdir -p ${D}${prefix} ${D}${nonarch_base_libdir}/firmware/npu
    cp -a bin include ${D}${prefix}/
    cp -R lib/. ${D}${libdir}
    cp firmware/npu.bin ${D}${nonarch_base_libdir}/firmware/npu
    chown -R root:root ${D}
    cd ${D}${libdir}
    for link in libnpu.so libnpu.so.3; do
        ln -sf libnpu.so.${PV} $link
    done
}

PACKAGES = "${PN} ${PN}-dev ${PN}-tools ${PN}-firmware"
FILES:${PN} = "${libdir}/libnpu.so.* ${libdir}/libnpu_hal.so"
FILES:${PN}-dev = "${includedir} ${libdir}/libnpu.so"
FILES:${PN}-tools = "${bindir}/npu-*"
FILES:${PN}-firmware = "${nonarch_base_libdir}/firmware/npu/npu.bin"
RDEPENDS:${PN} += "${PN}-firmware"
RDEPENDS:${PN}-tools += "${PN} bash"
INSANE_SKIP:${PN} += "ldflags"
INSANE_SKIP:${PN}-tools += "ldflags"
