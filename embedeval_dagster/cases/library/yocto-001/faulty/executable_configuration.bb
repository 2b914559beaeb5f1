SUMMARY = "Fan control tool"
LICENSE = "MIT"
LIC_FILES_CHKSUM = "file://COPYING;md5=3b1c5e0d9a7f42c68e15d0b4a9c7f281"

DEPENDS = "libgpiod"
SRC_URI = "file://fanctl.c file://curve.c file://curve.h file://fanctl.conf file://COPYING"
S = "${WORKDIR}"

do_compile() {
    ${CC} ${CFLAGS} ${LDFLAGS} fanctl.c curve.c -o fanctl -lgpiod -lm
}

do_install() {
    install -d ${D}${sbindir} ${D}${sysconfdir}/fanctl
    install -m 0755 fanctl ${D}${sbindir}
    install fanctl.conf ${D}${sysconfdir}/fanctl/
}

CONFFILES:${PN} = "${sysconfdir}/fanctl/fanctl.conf"
