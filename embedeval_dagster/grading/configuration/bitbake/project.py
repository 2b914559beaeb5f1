"""What a scenario says about the world around a recipe."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from embedeval_dagster.grading.configuration.bitbake.files import File


@dataclass(frozen=True)
class Project:
    # The answer's file name. A .bbappend extends the .bb file in the case's context/.
    file_name: str
    # Files by their path from the answer's folder, such as "files/app.conf".
    layer_files: Mapping[str, File] = field(default_factory=dict)
    # The same for the recipe that a .bbappend extends.
    base_files: Mapping[str, File] = field(default_factory=dict)
    # By URL without its parameters, the files that it unpacks to below WORKDIR.
    downloads: Mapping[str, Mapping[str, File]] = field(default_factory=dict)
    # The MD5 sum of each licence file, by its name.
    licence_sums: Mapping[str, str] = field(default_factory=dict)
    # The options given with -D -> what `cmake --install` writes, by path on the target.
    cmake_installs: Callable[[dict[str, str]], Mapping[str, File]] = lambda options: {}
