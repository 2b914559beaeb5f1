SUMMARY = "Field bus hub"
LICENSE = "MIT"
LIC_FILES_CHKSUM = "file://LICENSE;md5=3b1c5e0d9a7f42c68e15d0b4a9c7f281"

SRC_URI = "https://downloads.example.com/${BP}.tar.gz"
SRC_URI[sha256sum] = "5f2a9c0e7b4d18365f2a9c0e7b4d18365f2a9c0e7b4d18365f2a9c0e7b4d1836"

inherit cmake pkgconfig systemd

PACKAGECONFIG ??= "tls \
    ${@bb.utils.contains('DISTRO_FEATURES', 'bluetooth', 'bluez', '', d)} \
    ${@bb.utils.filter('DISTRO_FEATURES', 'systemd', d)}"
PACKAGECONFIG[tls] = "-DWITH_TLS=ON,-DWITH_TLS=OFF,openssl,ca-certificates"
PACKAGECONFIG[bluez] = "-DWITH_BLE=ON,-DWITH_BLE=OFF,bluez5,,${PN}-plugin-ble"
PACKAGECONFIG[systemd] = "-DWITH_SYSTEMD=ON,-DWITH_SYSTEMD=OFF,systemd"
PACKAGECONFIG[web] = "-DWITH_WEB=ON,-DWITH_WEB=OFF,libmicrohttpd,,${PN}-web"

do_install:append() {
    if [ -d ${D}/lib/systemd ] && [ "${systemd_unitdir}" != "/lib/systemd" ]; then
        install -d ${D}${systemd_system_unitdir}
        mv ${D}/lib/systemd/system/fieldhub.service ${D}${systemd_system_unitdir}
        rm -r ${D}/lib
    fi
}

SYSTEMD_SERVICE:${PN} = "fieldhub.service"

PACKAGES =+ "${PN}-plugin-ble ${PN}-web"
FILES:${PN}-plugin-ble = "${libdir}/fieldhub/plugins/ble.so"
FILES:${PN}-web = "${datadir}/fieldhub/www"
RDEPENDS:${PN}-plugin-ble = "${PN} ${@bb.utils.contains('PACKAGECONFIG', 'bluez', 'bluez5', '', d)}"
