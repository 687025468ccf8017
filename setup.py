"""Installs the four Python packages, and the ament_python package `pyplanner_ros` around them."""

from pathlib import Path
from xml.etree import ElementTree

from setuptools import find_packages, setup

ROS_PACKAGE = "pyplanner_ros"
MANIFEST = ElementTree.parse("package.xml")
PACKAGES = find_packages("src")

FEATURES = {
    "ollama": ["ollama>=0.6.2"],
    "openai": ["openai>=1.60"],
    "anthropic": ["anthropic>=0.77"],
    # tokenizers 1.0 has another interface. ONNX Runtime's last wheels for Python 3.10 are of 1.23.
    "encoder": [
        "huggingface_hub",
        "onnxruntime",
        "onnxruntime<1.24; python_version < '3.11'",
        "tokenizers<1",
    ],
    "camera": ["opencv-python-headless"],
    "web": ["fastapi", "uvicorn", "opencv-python-headless"],
    "ai2thor": ["ai2thor==5.0.0"],
}
EXTRAS = {
    **FEATURES,
    "models": FEATURES["ollama"] + FEATURES["openai"] + FEATURES["anthropic"],
    "all": sorted({requirement for extra in FEATURES.values() for requirement in extra}),
    "aries": ["unified-planning>=1.3", "up-aries>=0.5"],
    "unified-planning": ["unified-planning>=1.3"],
    "ray": ["ray"],
    # colcon runs pytest only for a package whose `test` extra names it.
    "test": [
        "pytest",
        "pytest-timeout",
        "hypothesis",
        "playwright",
        "PyQt5!=5.15.12; platform_machine == 'x86_64'",  # That one crashes as it starts.
    ],
    "dev": ["huggingface_hub", "mypy", "ruff", "types-psutil", "types-PyYAML"],
}


def files(folder: str) -> list[str]:
    """Every file directly in `folder`."""
    return sorted(path.as_posix() for path in Path(folder).iterdir() if path.is_file())


def data_of(package: str) -> list[str]:
    """Every file below a top-level package but its caches: domains, prompts, rooms, py.typed."""
    root = Path("src", package)
    return sorted(
        path.relative_to(root).as_posix()
        for path in root.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    )


setup(
    name="pyplanner-ros",
    version=MANIFEST.findtext("version"),
    description=MANIFEST.findtext("description"),
    license=MANIFEST.findtext("license"),
    python_requires=">=3.10",
    package_dir={"": "src"},
    packages=PACKAGES,
    package_data={package: data_of(package) for package in PACKAGES if "." not in package},
    data_files=[
        ("share/ament_index/resource_index/packages", [f"resource/{ROS_PACKAGE}"]),
        (f"share/{ROS_PACKAGE}", ["package.xml", "plugin.xml"]),
        (f"share/{ROS_PACKAGE}/launch", files("launch")),
        (f"share/{ROS_PACKAGE}/config", files("config")),
        (f"lib/{ROS_PACKAGE}", files("scripts/nodes")),
    ],
    install_requires=[
        "PyYAML>=5.4",
        "anyascii",
        "chardet>=7.8",
        "json-repair>=0.64",
        "jsonschema>=3.2",
        "matplotlib>=3.5",
        "numpy",
        "psutil",
        "scipy>=1.8",
        "tqdm",
    ],
    extras_require=EXTRAS,
    entry_points={"console_scripts": ["pyplanner = pyplanner_app.cli.main:main"]},
    zip_safe=False,
)
