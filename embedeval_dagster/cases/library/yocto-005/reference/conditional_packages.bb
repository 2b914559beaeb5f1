SUMMARY = "Field bus hub"
LICENSE = "MIT"
LIC_FILES_CHKSUM = "file://LICENSE;md5=3b1c5e0d9a7f42c68e15d0b4a9c7f281"

SRC_URI = "https://downloads.example.com/${BP}.tar.gz"
SRC_URI[sha256sum] = "5f2a9c0e7b4d18365f2a9c0e7b4d18365f2a9c0e7b4d18365f2a9c0e7b4d1836"

inherit cmake systemd

PACKAGECONFIG ?= "tls ${@bb.utils.filter('DISTRO_FEATURES', 'systemd', d)} ${@bb.utils.contains_any('DISTRO_FEATURES', 'bluetooth', 'bluez', '', d)}"
PACKAGECONFIG[tls] = "-DWITH_TLS=1,-DWITH_TLS=0,openssl"
PACKAGECONFIG[bluez] = ",-DWITH_BLE=0,bluez5"
PACKAGECONFIG[systemd] = ",-DWITH_SYSTEMD=0,systemd"
PACKAGECONFIG[web] = ",-DWITH_WEB=0,libmicrohttpd"

EXTRAS = "${@bb.utils.contains('PACKAGECONFIG', 'bluez', '${PN}-plugin-ble', '', d)} \
          ${@bb.utils.contains('PACKAGECONFIG', 'web', '${PN}-web', '', d)}"
PACKAGE_BEFORE_PN = "${EXTRAS}"
RRECOMMENDS:${PN} = "${EXTRAS}"
RDEPENDS:${PN} = "${@bb.utils.contains('PACKAGECONFIG', 'tls', 'ca-certificates', '', d)}"
RDEPENDS:${PN}-plugin-ble = "${PN} bluez5"
FILES:${PN}-plugin-ble = "${libdir}/${BPN}/plugins"
FILES:${PN}-web = "${datadir}/${BPN}"

SYSTEMD_PACKAGES = "${@bb.utils.contains('PACKAGECONFIG', 'systemd', '${PN}', '', d)}"
SYSTEMD_SERVICE:${PN} = "fieldhub.service"

do_install:append() {
    if ${@bb.utils.contains('PACKAGECONFIG', 'systemd', 'true', 'false', d)} && \
       ${@bb.utils.contains('DISTRO_FEATURES', 'usrmerge', 'true', 'false', d)}; then
        install -Dm644 ${D}/lib/systemd/system/fieldhub.service \
            ${D}${systemd_system_unitdir}/fieldhub.service
        rm ${D}/lib/systemd/system/fieldhub.service
        rmdir ${D}/lib/systemd/system ${D}/lib/systemd ${D}/lib
    fi
}
