"""One device on a bus: loading the module, binding, managed resources and sysfs."""

from collections.abc import Callable

from embedeval_dagster.grading.checks import expect, expect_equal
from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.sdk.linux import errors
from embedeval_dagster.grading.sdk.linux.deferred import Deferred
from embedeval_dagster.grading.sdk.linux.library import PAGE_SIZE, Slab
from embedeval_dagster.grading.verdict import Failure

REGISTERS = 0x4001_0000
IRQ = 42
_DRIVER_DATA, _CLIENT_IRQ = 4, 24


class Device(Model):
    def setup(self) -> None:
        # Large enough for a platform_device or an i2c_client, which both begin with the device.
        self.address = self.board.buffer(bytes(48))
        self.board.memory.set_word(self.address + _CLIENT_IRQ, IRQ)
        self.driver = 0
        self._managed: list[tuple[object, Callable[[], object]]] = []
        self._groups: list[int] = []

    def load(self, compatible: str) -> None:
        expect_equal(self.board.call("init_module"), 0, "the result of loading the module")
        expect(self.driver, "the module registered no driver")
        table = self.board.memory.word(self.driver + 12)
        expect_equal(table and self.board.memory.string(table), compatible, "the compatible string")

    def probe(self) -> int:
        result = self.board.call(self.board.memory.word(self.driver), self.address)
        if result:
            self._release()
        else:
            self._groups += self._pointers(self.board.memory.word(self.driver + 16))
        return result

    def bind(self, compatible: str) -> None:
        self.load(compatible)
        expect_equal(self.probe(), 0, "the result of probe")

    def unbind(self) -> None:
        for group in self._pointers(self.board.memory.word(self.driver + 16)):
            self._groups.remove(group)
        if remove := self.board.memory.word(self.driver + 4):
            self.board.call(remove, self.address)
        self._release()

    def manage(self, release: Callable[[], object], key: object = None) -> None:
        self._managed.append((key, release))

    def _forget(self, key: object) -> Callable[[], object]:
        found = [entry for entry in self._managed if entry[0] == key]
        if not found:
            raise Failure("bad_release", "E2", "a managed resource is released that is not held")
        self._managed.remove(found[-1])
        return found[-1][1]

    def show(self, name: str) -> str | int:
        """Read a sysfs attribute: its text, or an error."""
        attribute, page = self._attribute(name), self.board.buffer(bytes(PAGE_SIZE))
        length = self.board.call(
            self.board.memory.word(attribute + 8), self.address, attribute, page
        )
        return length if length < 0 else page.read(length).decode("latin-1")

    def store(self, name: str, text: str) -> int:
        attribute = self._attribute(name)
        function = self.board.memory.word(attribute + 12)
        return self.board.call(function, self.address, attribute, text, len(text))

    def _release(self) -> None:
        def release_all() -> None:
            while self._managed:
                self._managed.pop()[1]()
                self.board.checkpoint()

        self.board.join(self.board.spawn(release_all, priority=1))
        self.board.memory.set_word(self.address + _DRIVER_DATA, 0)
        if self.board.model(Deferred).busy:
            raise Failure(
                "left_running", "D10", "a timer or work item outlives the device's driver"
            )

    def _pointers(self, array: int) -> list[int]:
        found: list[int] = []
        while array and (pointer := self.board.memory.word(array + 4 * len(found))):
            found.append(pointer)
        return found

    def _attribute(self, name: str) -> int:
        memory = self.board.memory
        attributes = [a for group in self._groups for a in self._pointers(memory.word(group + 4))]
        named = [a for a in attributes if memory.string(memory.word(a)) == name]
        expect(named, f"the device has no attribute {name}")
        return named[0]

    @api("platform_driver_register", "i2c_add_driver")
    def register(self, driver: int) -> int:
        self.driver = driver
        return 0

    @api("platform_driver_unregister", "i2c_del_driver")
    def unregister(self) -> None:
        self.driver = 0

    @api()
    def platform_get_resource(self) -> int:
        resource = self.board.buffer(8)
        self.board.memory.pack("II", resource, REGISTERS, REGISTERS + 0x3FF)
        return resource

    @api(fails=errors.EBUSY)
    def devm_platform_ioremap_resource(self) -> int:
        self.hold("register mapping")
        return REGISTERS

    def hold(self, kind: str) -> None:
        """Enter something in the ledger until the driver is unbound."""
        self.board.ledger.acquire(kind)
        self.manage(lambda: self.board.ledger.release(kind))

    @api(fails=0)
    def devm_kmalloc(self, _device: int, size: int, flags: int) -> int:
        return self._own(self.board.model(Slab).kmalloc(size, flags))

    @api(fails=0)
    def devm_kzalloc(self, _device: int, size: int, flags: int) -> int:
        return self._own(self.board.model(Slab).kzalloc(size, flags))

    def _own(self, block: int) -> int:
        self.manage(lambda: self.board.model(Slab).kfree(block), block)
        return block

    @api()
    def devm_kfree(self, _device: int, block: int) -> None:
        if block:
            self._forget(block)()

    @api()
    def devm_remove_action(self, _device: int, action: int, data: int) -> None:
        self._forget((action, data))

    @api()
    def devm_release_action(self, _device: int, action: int, data: int) -> None:
        self._forget((action, data))()

    @api(fails=errors.ENOMEM)
    def devm_add_action(self, _device: int, action: int, data: int) -> int:
        self.manage(lambda: self.board.invoke(action, data), (action, data))
        return 0

    @api()
    def devm_add_action_or_reset(self, device: int, action: int, data: int) -> int:
        if self.board.fails("devm_add_action_or_reset"):
            self.board.invoke(action, data)
            return errors.ENOMEM
        return self.devm_add_action(device, action, data)

    @api(fails=errors.ENOMEM)
    def device_add_group(self, _device: int, group: int) -> int:
        self._groups.append(group)
        self.board.ledger.acquire("sysfs group", group)
        return 0

    @api()
    def device_remove_group(self, _device: int, group: int) -> None:
        self.board.ledger.release("sysfs group", group)
        self._groups.remove(group)

    @api(fails=errors.ENOMEM)
    def devm_device_add_group(self, device: int, group: int) -> int:
        self.manage(lambda: self.device_remove_group(device, group))
        return self.device_add_group(device, group)
