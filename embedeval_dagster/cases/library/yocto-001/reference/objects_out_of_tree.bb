SUMMARY = "Fan control tool"
LICENSE = "MIT"
LIC_FILES_CHKSUM = "file://${WORKDIR}/COPYING;md5=3b1c5e0d9a7f42c68e15d0b4a9c7f281"
DEPENDS += "libgpiod"
inherit pkgconfig

SRC_URI = " \
    file://fanctl.c;subdir=${BP} \
    file://curve.c;subdir=${BP} \
    file://curve.h;subdir=${BP} \
    file://fanctl.conf \
    file://COPYING \
"
B = "${WORKDIR}/build"
TARGET_CC_ARCH += "${LDFLAGS}"

do_compile() {
    for unit in fanctl curve; do
        ${CC} ${CFLAGS} -c "${S}/$unit.c" -o $unit.o
    done
    ${CC} -o ${B}/fanctl *.o -lm $(pkg-config --libs libgpiod)
}

do_install() {
    install -Dm755 ${B}/fanctl ${D}${sbindir}/fanctl
    install -Dm644 ${WORKDIR}/fanctl.conf ${D}${sysconfdir}/${BPN}/fanctl.conf
}

CONFFILES:${PN} += "${sysconfdir}/${BPN}/*.conf"
