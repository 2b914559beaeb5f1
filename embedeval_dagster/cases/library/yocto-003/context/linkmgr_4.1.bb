SUMMARY = "Uplink manager"
LICENSE = "BSD-3-Clause"
LIC_FILES_CHKSUM = "file://LICENSE;md5=3b1c5e0d9a7f42c68e15d0b4a9c7f281"

SRC_URI = "https://downloads.example.com/linkmgr-${PV}.tar.gz \
           file://linkmgr.conf \
           file://linkmgr.service"
SRC_URI[sha256sum] = "5f2a9c0e7b4d18365f2a9c0e7b4d18365f2a9c0e7b4d18365f2a9c0e7b4d1836"

inherit cmake systemd

PACKAGECONFIG ??= "dns gnss telemetry ${@bb.utils.filter('DISTRO_FEATURES', 'ipv6 wifi', d)}"
PACKAGECONFIG[dns] = "-DDNS=ON,-DDNS=OFF,c-ares"
PACKAGECONFIG[gnss] = "-DGNSS=ON,-DGNSS=OFF,gpsd"
PACKAGECONFIG[ipv6] = "-DIPV6=ON,-DIPV6=OFF"
PACKAGECONFIG[wifi] = "-DWIFI=ON,-DWIFI=OFF,libnl,wpa-supplicant"
PACKAGECONFIG[modem] = "-DMODEM=ON,-DMODEM=OFF,libqmi"
PACKAGECONFIG[telemetry] = "-DTELEMETRY=ON,-DTELEMETRY=OFF,curl"

UNTESTED = ""
UNTESTED:arm = "gnss modem"
PACKAGECONFIG:remove = "${UNTESTED}"

EXTRA_OECMAKE = "-DHARDENING=ON"
EXTRA_OECMAKE:append = " -DMAX_LINKS=2"

do_install:append() {
    install -Dm644 ${WORKDIR}/linkmgr.conf ${D}${sysconfdir}/linkmgr.conf
    install -Dm644 ${WORKDIR}/linkmgr.service ${D}${systemd_system_unitdir}/linkmgr.service
}

SYSTEMD_SERVICE:${PN} = "linkmgr.service"
SYSTEMD_AUTO_ENABLE:${PN} = "enable"
RDEPENDS:${PN} = "iproute2"
