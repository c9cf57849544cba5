"""Runs as the page's Python starts. A package shipped as NAME.xz is unpacked on first import.

Packed whole, a package is a third smaller than in a zip, and one that is not used costs no time.
"""

import lzma
import marshal
import os
import site
import sys


class _Unpacker:
    folder = site.getsitepackages()[0]

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        pack = f"{self.folder}/{name}.xz"
        if not os.path.exists(pack):
            return
        with open(pack, "rb") as packed:
            files = marshal.loads(lzma.decompress(packed.read()))
        for folder in {os.path.dirname(file_name) for file_name in files}:
            os.makedirs(f"{self.folder}/{folder}", exist_ok=True)
        for file_name, content in files.items():
            with open(f"{self.folder}/{file_name}", "wb", buffering=0) as file:
                file.write(content)
        os.remove(pack)
        # The usual finder now takes over, and must look at the parent folder afresh.
        sys.path_importer_cache.pop(
            os.path.dirname(f"{self.folder}/{name.replace('.', '/')}"), None
        )


sys.meta_path.insert(0, _Unpacker())
