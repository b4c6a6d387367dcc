import zipfile

from citeshift_graph.progress import Progress
from citeshift_graph.server import classpath


def names(jar):
    with zipfile.ZipFile(jar) as archive:
        return archive.namelist()


def test_java_gets_no_signed_jar():
    jars = classpath.of_neo4j(Progress())
    assert len(jars) > 200
    assert [jar for jar in jars if any(name.endswith(".SF") for name in names(jar))] == []


def test_a_copy_lacks_only_the_signature_and_is_made_again_when_damaged(tmp_path):
    kept = ["META-INF/services/a.Service", "a/B.class"]
    with zipfile.ZipFile(tmp_path / "part-1.0.jar", "w", zipfile.ZIP_DEFLATED) as jar:
        for name in ["META-INF/MANIFEST.MF", "META-INF/MAKER.SF", "META-INF/MAKER.RSA", *kept]:
            jar.writestr(name, name)
    copy = classpath._unsigned(tmp_path / "part-1.0.jar")
    assert names(copy) == kept
    whole = copy.read_bytes()
    copy.write_bytes(whole[:-10])
    assert classpath._unsigned(tmp_path / "part-1.0.jar").read_bytes() == whole
