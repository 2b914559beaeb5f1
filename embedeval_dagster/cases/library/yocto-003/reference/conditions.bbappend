FILESEXTRAPATHS:prepend := "${THISDIR}/linkmgr:"
PACKAGE_ARCH = "${MACHINE_ARCH}"

LTE_FILES = ""
LTE_FILES:gw-lte = "file://0001-longer-modem-timeout.patch file://apn.conf"
SRC_URI += "${LTE_FILES}"

UNTESTED:gw-lte = "gnss"
UNWANTED = "telemetry ${@'' if 'gw-lte' in d.getVar('MACHINEOVERRIDES').split(':') else 'wifi'}"
PACKAGECONFIG:remove = "${UNWANTED}"
PACKAGECONFIG:append = " ${@'modem' if d.getVar('MACHINE') == 'gw-lte' else ''}"

# CMake takes the last definition.
EXTRA_OECMAKE:append:gw-lte = " -DMAX_LINKS=4"
RDEPENDS:${PN} += "${@oe.utils.conditional('MACHINE', 'gw-lte', 'usb-modeswitch', '', d)}"
SYSTEMD_AUTO_ENABLE:${PN} = "${@bb.utils.contains('MACHINE', 'gw-eth', 'disable', 'enable', d)}"

do_install:append() {
    if [ "${MACHINE}" = "gw-lte" ]; then
        install -d ${D}${sysconfdir}/linkmgr
        install -m 0600 ${WORKDIR}/apn.conf ${D}${sysconfdir}/linkmgr
    fi
}
