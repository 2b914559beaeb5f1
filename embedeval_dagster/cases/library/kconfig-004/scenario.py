from embedeval_dagster.configuration_scenario import Config, check, expect


@check("F8")
def network_comes_up(config: Config) -> None:
    config.expect_on("NET_DHCPV4", "DNS_RESOLVER", "SNTP", "MQTT_LIB_TLS")
    config.expect_off("NET_IPV6")


@check("F4")
def both_handshakes_succeed(config: Config) -> None:
    exchanges = ["KEY_EXCHANGE_ECDHE_RSA", "KEY_EXCHANGE_ECDHE_ECDSA"]
    for name in [*exchanges, "ECP_DP_SECP256R1", "ECP_DP_SECP384R1", "CIPHER_GCM"]:
        config.expect_on(f"MBEDTLS_{name}_ENABLED")
    config.expect_on("MBEDTLS_SHA256", "MBEDTLS_SHA384", "MBEDTLS_SERVER_NAME_INDICATION")
    config.expect_on("MBEDTLS_PEM_CERTIFICATE_FORMAT", "MBEDTLS_HAVE_TIME_DATE")


@check("F4")
def no_other_key_exchange(config: Config) -> None:
    config.expect_off("MBEDTLS_KEY_EXCHANGE_RSA_ENABLED", "MBEDTLS_KEY_EXCHANGE_PSK_ENABLED")


@check("C8")
def keys_are_unpredictable(config: Config) -> None:
    config.expect_on("ENTROPY_DEVICE_RANDOM_GENERATOR")


@check("C4")
def everything_is_open_at_once(config: Config) -> None:
    needed = {"NET_SOCKETS_TLS_MAX_CONTEXTS": 2, "NET_MAX_CONTEXTS": 5, "ZVFS_OPEN_MAX": 9}
    needed |= {"MBEDTLS_SSL_MAX_CONTENT_LEN": 16_384, "MBEDTLS_SSL_OUT_CONTENT_LEN": 2048}
    for name, least in needed.items():
        expect(config.number(name) >= least, f"CONFIG_{name} is below the {least} needed")


@check("C4")
def two_sessions_fit_the_heap(config: Config) -> None:
    buffers = sum(config.number(f"MBEDTLS_SSL_{way}_CONTENT_LEN") for way in ("MAX", "OUT"))
    heap, needed = config.number("MBEDTLS_HEAP_SIZE"), 2 * (buffers + 9000)
    expect(heap >= needed, f"two sessions need {needed} bytes, and the heap has {heap}")
    expect(heap <= 57_344, f"there is no room for a heap of {heap} bytes")
