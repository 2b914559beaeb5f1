SUMMARY = "Prebuilt NPU runtime"
LICENSE = "CLOSED"

SRC_URI = "https://downloads.example.com/${BP}.tar.gz"
SRC_URI[sha256sum] = "5f2a9c0e7b4d18365f2a9c0e7b4d18365f2a9c0e7b4d18365f2a9c0e7b4d1836"
S = "${WORKDIR}/npu-sdk"

COMPATIBLE_MACHINE = "^cam-v2$"
COMPATIBLE_MACHINE:cam-mini = "^$"
PACKAGE_ARCH = "${MACHINE_ARCH}"

do_install() {
    install -d ${D}${libdir} ${D}${bindir}
    install -m 0755 ${S}/lib/* ${D}${libdir}
    ln -s libnpu.so.${PV} ${D}${libdir}/libnpu.so.3
    ln -s libnpu.so.3 ${D}${libdir}/libnpu.so
    install -m 0755 ${S}/bin/* ${D}${bindir}
    install -Dm644 ${S}/include/npu.h ${D}${includedir}/npu.h
    install -Dm644 ${S}/firmware/npu.bin ${D}${nonarch_base_libdir}/firmware/npu/npu.bin
}

PACKAGES =+ "${PN}-firmware ${PN}-tools"
FILES_SOLIBSDEV = "${libdir}/libnpu.so"
FILES:${PN} += "${libdir}/libnpu_hal.so"
FILES:${PN}-firmware = "${nonarch_base_libdir}/firmware"
FILES:${PN}-tools = "${bindir}"

RDEPENDS:${PN} = "${PN}-firmware"
INSANE_SKIP:${PN} = "already-stripped ldflags"
INSANE_SKIP:${PN}-tools = "ldflags file-rdeps"
