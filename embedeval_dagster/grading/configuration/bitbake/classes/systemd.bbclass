SYSTEMD_PACKAGES ?= "${PN}"
SYSTEMD_AUTO_ENABLE ??= "enable"

rm_systemd_unitdir() {
    if [ -d ${D}${systemd_unitdir} ]; then
        rm -r ${D}${systemd_unitdir}
        rmdir --ignore-fail-on-non-empty ${D}${nonarch_base_libdir}
    fi
}
