"""Cache maintenance."""

from embedeval_dagster.grading.machine.model import Model, api
from embedeval_dagster.grading.verdict import Failure


class CacheMaintenance(Model):
    @api()
    def sys_cache_data_flush_range(self, address: int, size: int) -> int:
        self.board.cache.clean(address, size)
        return 0

    @api()
    def sys_cache_data_invd_range(self, address: int, size: int) -> int:
        self.board.cache.invalidate(address, size)
        return 0

    @api()
    def sys_cache_data_flush_and_invd_range(self, address: int, size: int) -> int:
        self.board.cache.clean_and_invalidate(address, size)
        return 0

    @api()
    def sys_cache_data_flush_all(self) -> int:
        self.board.cache.clean_all()
        return 0

    @api()
    def sys_cache_data_flush_and_invd_all(self) -> int:
        self.board.cache.clean_all(invalidate=True)
        return 0

    @api()
    def sys_cache_data_invd_all(self) -> int:
        raise Failure("shared_cache_line", "A3", "invalidating the whole cache drops live data")
