"""The Wi-Fi driver as a station, initialised by the application, and one access point."""

import struct

from embedeval_dagster.grading.machine.clock import MS, Timer
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.esp_idf.errors import Err
from embedeval_dagster.grading.sdk.esp_idf.events import EventLoop

JOIN_TIME, DHCP_TIME = 300 * MS, 100 * MS
_START, _STOP, _CONNECTED, _DISCONNECTED = range(2, 6)
_GOT_IP = 0
_LEAVING, _BEACON_TIMEOUT, _NO_AP_FOUND = 8, 200, 201
_NETIF, _ADDRESS = 1, bytes([192, 168, 4, 2, 255, 255, 255, 0, 192, 168, 4, 1])


class Wifi(Model):
    def setup(self) -> None:
        # The (SSID, password) that is on the air, and whether its DHCP server answers.
        self.access_point: tuple[bytes, bytes] | None = None
        self.dhcp_answers = True
        # When each attempt to connect began.
        self.attempts: list[int] = []
        self.started = self.associated = self.has_address = False
        self._credentials = (b"", b"")
        self._next_step: Timer | None = None
        self._events = self.board.model(EventLoop)

    def drop(self, reason: int = _BEACON_TIMEOUT) -> None:
        """End the connection, or the attempt at one."""
        if self._next_step:
            self._next_step.cancel()
            self._next_step, self.associated, self.has_address = None, False, False
            self._post(_DISCONNECTED, reason)

    @api("esp_wifi_set_mode", "esp_wifi_set_storage", "esp_wifi_set_ps", isr=False)
    def set_option(self) -> int:
        return Err.OK

    @api(isr=False)
    def esp_wifi_set_config(self, _interface: int, config: int) -> int:
        if self._next_step and not self.associated:
            return Err.WIFI_STATE
        ssid, password = self.board.memory.unpack("32s64s", config)
        self._credentials = ssid.partition(b"\0")[0], password.partition(b"\0")[0]
        return Err.OK

    @api(isr=False)
    def esp_wifi_get_config(self, _interface: int, out: int) -> int:
        self.board.memory.pack("32s64s", out, *self._credentials)
        return Err.OK

    @api(isr=False, fails=Err.NO_MEM)
    def esp_wifi_start(self) -> int:
        if not self.started:
            self.started = True
            self._events.post("WIFI_EVENT", _START)
        return Err.OK

    @api(isr=False)
    def esp_wifi_stop(self) -> int:
        if self.started:
            self.drop(_LEAVING)
            self.started = False
            self._events.post("WIFI_EVENT", _STOP)
        return Err.OK

    @api(isr=False, fails=Err.WIFI_CONN)
    def esp_wifi_connect(self) -> int:
        if not self.started:
            return Err.WIFI_NOT_STARTED
        if self._next_step:
            return Err.WIFI_CONN
        self.attempts.append(self.board.now)
        self._next_step = self.board.clock.after(JOIN_TIME, self._join)
        return Err.OK

    @api(isr=False)
    def esp_wifi_disconnect(self) -> int:
        self.drop(_LEAVING)
        return Err.OK if self.started else Err.WIFI_NOT_STARTED

    @api(isr=False)
    def esp_wifi_sta_get_ap_info(self, out: int) -> int:
        if not self.associated:
            return Err.WIFI_NOT_CONNECT
        self.board.memory.pack("6x33sBb", out, self._credentials[0], 6, -60)
        return Err.OK

    @api()
    def esp_netif_get_handle_from_ifkey(self, key: str) -> int:
        return _NETIF if key == "WIFI_STA_DEF" else 0

    @api()
    def esp_netif_is_netif_up(self) -> int:
        return self.associated

    @api(isr=False)
    def esp_netif_get_ip_info(self, _netif: int, out: int) -> int:
        self.board.memory.write(out, _ADDRESS if self.has_address else bytes(len(_ADDRESS)))
        return Err.OK

    def _join(self) -> None:
        if self._credentials != self.access_point:
            self.drop(_NO_AP_FOUND)
            return
        self.associated = True
        self._post(_CONNECTED, 6)
        self._next_step = self.board.clock.after(DHCP_TIME, self._lease)

    def _lease(self) -> None:
        if self.dhcp_answers:
            self.has_address = True
            self._events.post("IP_EVENT", _GOT_IP, struct.pack("<I12sI", _NETIF, _ADDRESS, 1))

    def _post(self, event: int, reason_or_channel: int) -> None:
        ssid = self._credentials[0]
        self._events.post(
            "WIFI_EVENT", event, struct.pack("<32sB6xB8x", ssid, len(ssid), reason_or_channel)
        )
