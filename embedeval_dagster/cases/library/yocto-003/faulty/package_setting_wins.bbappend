FILESEXTRAPATHS:prepend := "${THISDIR}/${PN}:"

PACKAGE_ARCH = "${MACHINE_ARCH}"
PACKAGECONFIG:remove = "telemetry"

UNTESTED:remove:gw-lte = "modem"
SRC_URI:append:gw-lte = " file://apn.conf file://0001-longer-modem-timeout.patch"
PACKAGECONFIG:append:gw-lte = " modem"
EXTRA_OECMAKE:remove:gw-lte = "-DMAX_LINKS=2"
EXTRA_OECMAKE:append:gw-lte = " -DMAX_LINKS=4"
RDEPENDS:${PN}:append:gw-lte = " usb-modeswitch"

do_install:append:gw-lte() {
    install -Dm600 ${WORKDIR}/apn.conf ${D}${sysconfdir}/linkmgr/apn.conf
}

NO_RADIO = "wifi"
NO_RADIO:gw-lte = ""
PACKAGECONFIG:remove = "${NO_RADIO}"
SYSTEMD_AUTO_ENABLE:gw-eth = "disable"
SYSTEMD_AUTO_ENABLE:${PN}:gw-lte = "enable"
