SUMMARY = "Metering daemon"
LICENSE = "Apache-2.0"
LIC_FILES_CHKSUM = "file://LICENSE;md5=3b1c5e0d9a7f42c68e15d0b4a9c7f281"
SRCREV = "7c1e94b0d2a85f36e0b1c47a9d5f8e2306ab41cd"
SRC_URI = "git://git.example.com/energy/meterd.git;protocol=https;branch=stable \
           file://meterd.service \
           file://credentials.env"
S = "${WORKDIR}/git"

DEPENDS = "libmodbus openssl protobuf-c protobuf-c-native"
RDEPENDS:${PN} = "curl"

inherit cmake pkgconfig systemd useradd

EXTRA_OECMAKE = "-DBUILD_TESTING=OFF"
SYSTEMD_SERVICE:${PN} = "meterd.service"
USERADD_PACKAGES = "${PN}"
USERADD_PARAM:${PN} = "--system --no-create-home --groups dialout --user-group meter"

do_install() {
    install -Dm644 ${WORKDIR}/meterd.service ${D}${systemd_system_unitdir}/meterd.service
    install -Dm600 ${WORKDIR}/credentials.env ${D}${sysconfdir}/meterd/credentials.env
}

FILES:${PN} += "${datadir}/meter-profiles"
