"""The accounts that the useradd class would create."""

import shlex
from dataclasses import dataclass

from embedeval_dagster.grading.checks import Unmet, expect
from embedeval_dagster.grading.configuration.bitbake.files import parse_options

# The groups of base-passwd that a daemon's account may be put in.
STANDARD_GROUPS = (
    *("root", "daemon", "adm", "tty", "disk", "uucp", "dialout", "audio", "video", "input"),
    *("plugdev", "www-data", "users", "nogroup"),
)
_SHORT = "rmMNUolc:d:g:G:s:u:p:"
_LONG = (
    "system create-home no-create-home user-group no-user-group no-log-init "
    "comment= home-dir= gid= groups= shell= uid= password="
)


@dataclass(frozen=True)
class User:
    is_system: bool
    groups: frozenset[str]


def find_user(parameters: str, name: str) -> User:
    """`parameters` is USERADD_PARAM: useradd's arguments, with semicolons between accounts."""
    for account in parameters.split(";"):
        try:
            options, names = parse_options(shlex.split(account), _SHORT, _LONG.split())
        except ValueError as error:
            raise Unmet(f"USERADD_PARAM: {error}") from None
        expect(len(names) <= 1, f"useradd is given several names: {' '.join(names)}")
        if names == [name]:
            groups = ",".join(options.get(key, "") for key in ("-g", "--gid", "-G", "--groups"))
            return User(
                bool(options.keys() & {"-r", "--system"}), frozenset(groups.split(",")) - {""}
            )
    raise Unmet(f"the user {name} is not created")
