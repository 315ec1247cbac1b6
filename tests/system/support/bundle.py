"""Make one module of a script and all that it imports."""

import subprocess

from website import parts

BUILD = """const [, source, outfile] = process.argv;
require("esbuild").buildSync({ entryPoints: [source], bundle: true, format: "esm", outfile });"""


def bundle(source, target):
    parts.fetch()  # It installs esbuild.
    subprocess.run(["node", "--eval", BUILD, source, target], cwd=parts.HERE, check=True)
