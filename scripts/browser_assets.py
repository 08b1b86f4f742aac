"""The build hook that fetches the browser library and fonts pinned in package.json, so that the wheel carries them."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ASSETS = {
    "htmx.js": "htmx.org/dist/htmx.esm.min.js",
    "htmx.LICENSE.txt": "htmx.org/LICENSE",
    "nunito.woff2": "@fontsource-variable/nunito/files/nunito-latin-wght-normal.woff2",
    "nunito-ext.woff2": "@fontsource-variable/nunito/files/nunito-latin-ext-wght-normal.woff2",
    "nunito.LICENSE.txt": "@fontsource-variable/nunito/LICENSE",
    "patrick-hand.woff2": "@fontsource/patrick-hand/files/patrick-hand-latin-400-normal.woff2",
    "patrick-hand.LICENSE.txt": "@fontsource/patrick-hand/LICENSE",
    "lilita-one.woff2": "@fontsource/lilita-one/files/lilita-one-latin-400-normal.woff2",
    "lilita-one.LICENSE.txt": "@fontsource/lilita-one/LICENSE",
}


class BrowserAssets(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        root = Path(self.root)
        vendor = root / "src/homeroom/web/static/vendor"
        vendor.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            for pins in ("package.json", "deno.lock"):
                shutil.copy(root / pins, scratch)
            # From PATH, because deno's own find_deno_bin() fails in pip's isolated build.
            subprocess.run(["deno", "install", "--frozen", "--quiet"], cwd=scratch, check=True)
            for name, source in ASSETS.items():
                shutil.copyfile(Path(scratch, "node_modules", source), vendor / name)
