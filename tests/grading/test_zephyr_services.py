"""Zephyr's storage, crypto, socket and Bluetooth models, where no case already proves them."""

import pytest
from support.firmware import run

from embedeval_dagster.grading.sdk.zephyr.bluetooth import Bluetooth
from embedeval_dagster.grading.sdk.zephyr.crypto import hkdf
from embedeval_dagster.scenario import MS, Errno

HEADERS = "".join(
    f"#include <{name}.h>\n"
    for name in (
        "psa/crypto",
        "zephyr/bluetooth/gatt",
        "zephyr/dfu/flash_img",
        "zephyr/dfu/mcuboot",
        "zephyr/fs/nvs",
        "zephyr/net/socket",
    )
)
SLOT = "const struct flash_area *a; flash_area_open(FIXED_PARTITION_ID(slot1_partition), &a);"
HMAC_KEY = """
    psa_key_attributes_t a = {0}; psa_key_id_t k; uint8_t out[32]; size_t n;
    psa_set_key_type(&a, PSA_KEY_TYPE_HMAC);
    psa_set_key_usage_flags(&a, PSA_KEY_USAGE_SIGN_HASH);
    psa_set_key_algorithm(&a, PSA_ALG_HMAC(PSA_ALG_SHA_256));
    psa_import_key(&a, "Jefe", 4, &k);
"""
PROGRAMS = {
    "an unaligned write": (SLOT + 'return flash_area_write(a, 4, "12345678", 8);', -Errno.EINVAL),
    "a partition's device": (SLOT + "return flash_area_device_is_ready(a);", 1),
    "a permanent upgrade": ("boot_request_upgrade(1); return mcuboot_swap_type();", 3),
    "an erase withdraws an upgrade": (
        "boot_request_upgrade(0); boot_erase_img_bank(2); return mcuboot_swap_type();",
        1,
    ),
    "the image writer holds back part of a block": (
        """static struct flash_img_context c; static uint8_t data[600]; flash_img_init(&c);
        flash_img_buffered_write(&c, data, 600, false); return flash_img_bytes_written(&c);""",
        512,
    ),
    "RFC 4231 case 2": (
        HMAC_KEY
        + """psa_mac_compute(k, PSA_ALG_HMAC(PSA_ALG_SHA_256), "what do ya want for nothing?", 28,
        out, 32, &n); return sys_get_be32(out);""",
        0x5BDCC146,
    ),
    "a key's policy": (HMAC_KEY + "return psa_export_key(k, out, 32, &n);", -133),
    "an operation that was never initialised": (
        "psa_hash_operation_t h; memset(&h, 7, sizeof h);"
        "return psa_hash_setup(&h, PSA_ALG_SHA_256);",
        -137,
    ),
    "the fifth socket": (
        "for (int i = 0; i < 5; i++) socket(AF_INET, SOCK_DGRAM, 0); return errno;",
        Errno.ENOMEM,
    ),
    "an address as text": (
        'struct in_addr a; inet_pton(AF_INET, "10.0.0.1", &a); return ntohl(a.s_addr);',
        0x0A000001,
    ),
    "too much advertising data": (
        """static const uint8_t name[30]; struct bt_data d = BT_DATA(9, name, 30);
        return bt_le_adv_start(BT_LE_ADV_CONN_FAST_1, &d, 1, NULL, 0);""",
        -Errno.EINVAL,
    ),
}


@pytest.mark.parametrize(("body", "wanted"), PROGRAMS.values(), ids=PROGRAMS)
def test_results(body, wanted):
    results = []
    source = f"{HEADERS}int probe(void) {{ {body} }}"
    verdict = run("zephyr", source, lambda board: results.append(board.call("probe")))
    assert results == [wanted], verdict


def test_hkdf_gives_the_first_vector_of_rfc_5869():
    output = hkdf(b"\x0b" * 22, bytes(range(13)), bytes(range(0xF0, 0xFA)), 42)
    assert output.hex().startswith("3cb25f25faacd57a90434f64d0362f2a")
    assert output.hex().endswith("34007208d5b887185865")


def test_advertising_cannot_restart_until_the_connection_is_recycled():
    source = f"""{HEADERS}
    int early = 1, late = 1;
    static int start(void) {{ return bt_le_adv_start(BT_LE_ADV_CONN_FAST_1, NULL, 0, NULL, 0); }}
    static void gone(struct bt_conn *conn, uint8_t reason) {{ early = start(); }}
    static void recycled(void) {{ late = start(); }}
    BT_CONN_CB_DEFINE(links) = {{.disconnected = gone, .recycled = recycled}};
    int probe(int which) {{ return which ? late : early; }}
    """
    results = []

    def visit(board):
        board.model(Bluetooth).connect()
        board.model(Bluetooth).disconnect()
        board.sleep(10 * MS)
        results.extend(board.call("probe", which) for which in (0, 1))

    verdict = run("zephyr", source, visit)
    assert results == [-Errno.ENOMEM, 0], verdict
