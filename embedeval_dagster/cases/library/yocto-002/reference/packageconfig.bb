LICENSE = "Apache-2.0"
LIC_FILES_CHKSUM = "file://LICENSE;md5=3b1c5e0d9a7f42c68e15d0b4a9c7f281"
SRCREV = "7c1e94b0d2a85f36e0b1c47a9d5f8e2306ab41cd"

inherit useradd pkgconfig
inherit cmake systemd features_check
REQUIRED_DISTRO_FEATURES = "systemd"

SRC_URI = "git://git.example.com/energy/${BPN};branch=stable;protocol=https"
SRC_URI += "file://${BPN}.service file://credentials.env"
S = "${WORKDIR}/git"
DEPENDS += "protobuf-c-native protobuf-c openssl libmodbus"

PACKAGECONFIG ??= ""
PACKAGECONFIG[tests] = "-DBUILD_TESTING:BOOL=TRUE,-DBUILD_TESTING:BOOL=FALSE"

USERADD_PACKAGES = "meterd"
GROUPADD_PARAM:${PN} = "-r meter"
USERADD_PARAM:${PN} = "-r -g meter -G dialout -c 'Metering daemon' -s /sbin/nologin meter"
SYSTEMD_SERVICE:${PN} = "${BPN}.service"
SYSTEMD_AUTO_ENABLE:${PN} = "enable"

do_install:append() {
    mkdir -p ${D}${sysconfdir}/meterd ${D}${systemd_unitdir}/system
    cp ${WORKDIR}/credentials.env ${D}${sysconfdir}/meterd/
    chmod 0400 ${D}${sysconfdir}/meterd/credentials.env
    install -m 0644 ${WORKDIR}/*.service ${D}${systemd_unitdir}/system
}

FILES:${PN}:append = " ${datadir}/meter-profiles/*.json"
RDEPENDS:${PN}:append = " curl"
