"""A Conan 2 recipe, which packages the checkout that it is in: `conan create src/packaging`."""

import re
from pathlib import Path
from typing import Any

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeDeps, CMakeToolchain, cmake_layout
from conan.tools.files import copy

# Each optional part: what it requires, and the CMake setting that keeps it out, so that a library
# on the system does not switch it on.
PARTS = {
    "texture": (["stb/cci.20230920"], ("QUAKEMAP_STB_INCLUDE_DIR", "OFF")),
    "export": (["tinygltf/2.8.19"], ("QUAKEMAP_TINYGLTF_INCLUDE_DIR", "OFF")),
    "import": (["pugixml/1.14", "clipper/6.4.2"], ("CMAKE_DISABLE_FIND_PACKAGE_pugixml", "ON")),
    "zip": (["minizip/1.3.1"], ("QUAKEMAP_MINIZIP_LIBRARY", "OFF")),
}
SWITCHES = ["shared", "with_c"] + [f"with_{part}" for part in PARTS]


class Quakemap(ConanFile):  # type: ignore[misc]  # Conan has no type annotations.
    name = "quakemap"
    description = "Reads Quake .map files for game engines"
    license = "MIT"
    package_type = "library"
    implements = ["auto_shared_fpic"]
    settings = "os", "arch", "compiler", "build_type"
    options: Any = dict.fromkeys(SWITCHES, [True, False])  # Conan replaces it with an object.
    default_options = dict.fromkeys(SWITCHES, False)

    def _checkout(self) -> Path:
        return Path(self.recipe_folder).parents[1]

    def _has(self, part: str) -> bool:
        return bool(self.options.get_safe(f"with_{part}")) or (
            part == "texture" and self._has("export")
        )

    def set_version(self) -> None:
        header = self._checkout() / "include/quakemap/core/version.hpp"
        self.version = re.findall(r"\d+\.\d+\.\d+", header.read_text())[0]

    def export_sources(self) -> None:
        for pattern in "CMakeLists.txt", "LICENSE", "README.md", "docs/*", "include/*", "src/*":
            copy(self, pattern, self._checkout(), self.export_sources_folder, excludes="src/web/*")

    def requirements(self) -> None:
        self.requires("fmt/[>=9]")
        for part, (packages, _) in PARTS.items():
            for package in packages if self._has(part) else []:
                self.requires(package)

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables.update(
            [setting for part, (_, setting) in PARTS.items() if not self._has(part)],
            QUAKEMAP_BUILD_EXAMPLES=False,
            QUAKEMAP_BUILD_TESTS=False,
            QUAKEMAP_BUILD_C_API=self._has("c"),
            QUAKEMAP_STATIC_C_API=not self.options.get_safe("shared"),
        )
        toolchain.generate()
        CMakeDeps(self).generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        copy(self, "LICENSE", self.source_folder, Path(self.package_folder) / "licenses")
        CMake(self).install()

    def package_info(self) -> None:
        # The package's own CMake files define its components.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["lib/cmake/quakemap"]
