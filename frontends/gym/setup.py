"""Builds the C library. Python loads it with ctypes, so it needs no Python headers."""

from glob import glob

from setuptools import Extension, setup

setup(
    ext_modules=[
        Extension(
            "parlor_gym.libgames",
            sources=sorted(glob("native/*.c")),
            depends=sorted(glob("native/*.h")),
            extra_compile_args=["-std=c11", "-O3", "-fvisibility=hidden"],
        )
    ]
)
