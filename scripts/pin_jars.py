"""Writes the lists of jars that our own server runs on. Needs Maven; run it to move to another Neo4j.

python scripts/pin_jars.py
"""

import hashlib
import os
import subprocess
import tempfile
from pathlib import Path

SERVER = "org.neo4j:neo4j:2026.08.1"
BROWSER = "org.neo4j.client:neo4j-browser:5.24.0"
PINS = Path(__file__).parent.parent / "citeshift_graph" / "server"

POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>citeshift</groupId><artifactId>pins</artifactId><version>0</version>
  <dependencies><dependency>
    <groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version>
  </dependency></dependencies>
</project>"""


def pins(coordinates: str, repository: Path) -> list[str]:
    """One line for each jar of the runtime classpath, in Maven's order, the artifact's own first."""
    with tempfile.TemporaryDirectory() as project:
        Path(project, "pom.xml").write_text(POM.format(*coordinates.split(":")))
        options = [f"-Dmaven.repo.local={repository}", "-DincludeScope=runtime", "-Dmdep.outputFile=jars"]
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"
        subprocess.run(["mvn", "--quiet", "--strict-checksums", goal, *options], cwd=project, check=True)
        classpath = Path(project, "jars").read_text()
    return [pin(Path(jar), repository) for jar in classpath.split(os.pathsep)]


def pin(jar: Path, repository: Path) -> str:
    *group, artifact, version, _ = jar.relative_to(repository).parts
    classifier = jar.stem.removeprefix(f"{artifact}-{version}").removeprefix("-")
    content = jar.read_bytes()
    fields = ".".join(group), artifact, version, classifier, len(content), hashlib.sha256(content).hexdigest()
    return "\t".join(map(str, fields)) + "\n"


if __name__ == "__main__":
    repository = Path.home() / ".m2" / "repository"
    (PINS / "neo4j.tsv").write_text("".join(pins(SERVER, repository)))
    # The Browser is static pages; what it depends on is needed only to build it.
    (PINS / "browser.tsv").write_text(pins(BROWSER, repository)[0])
